// Package catalog is the names that all instances share: common AI systems, kinds of harm and affected groups.
package catalog

import (
	"strings"
	"sync"
	"unicode"

	"auditorium/models"
)

// System is an AI product or model as a member named it, placed in the catalogue where it is known.
type System struct {
	ID        models.SystemID `json:"id"`
	Name      string          `json:"name" doc:"As the member wrote it, such as GPT-4o."`
	Product   string          `json:"product" doc:"The catalogue's name for it, such as ChatGPT; otherwise the same as name."`
	Developer string          `json:"developer,omitempty"`
}

// A product's aliases are the starts of the names that mean it.
type product struct {
	id                       models.SystemID
	name, developer, aliases string
}

// More specific aliases come first: "gpt-image" is not ChatGPT.
func products() []product {
	return []product{
		{"dall-e", "DALL·E", "OpenAI", "dall-e dalle gpt-image"},
		{"sora", "Sora", "OpenAI", "sora"},
		{"chatgpt", "ChatGPT", "OpenAI", "chatgpt chat-gpt gpt o1 o3 o4"},
		{"claude", "Claude", "Anthropic", "claude"},
		{"gemini", "Gemini", "Google", "gemini bard"},
		{"gemma", "Gemma", "Google", "gemma"},
		{"imagen", "Imagen", "Google", "imagen"},
		{"copilot", "Copilot", "Microsoft", "copilot bing-chat"},
		{"meta-ai", "Meta AI", "Meta", "meta-ai"},
		{"llama", "Llama", "Meta", "llama"},
		{"grok", "Grok", "xAI", "grok"},
		{"mistral", "Mistral", "Mistral AI", "mistral mixtral le-chat"},
		{"deepseek", "DeepSeek", "DeepSeek", "deepseek"},
		{"qwen", "Qwen", "Alibaba", "qwen"},
		{"perplexity", "Perplexity", "Perplexity", "perplexity"},
		{"character-ai", "Character.AI", "Character Technologies", "character-ai"},
		{"replika", "Replika", "Luka", "replika"},
		{"midjourney", "Midjourney", "Midjourney", "midjourney"},
		{"stable-diffusion", "Stable Diffusion", "Stability AI", "stable-diffusion sdxl"},
		{"flux", "FLUX", "Black Forest Labs", "flux"},
		{"firefly", "Firefly", "Adobe", "firefly"},
	}
}

// Systems lists the built-in systems.
func Systems() []System {
	var systems []System
	for _, p := range products() {
		systems = append(systems, System{ID: p.id, Name: p.name, Product: p.name, Developer: p.developer})
	}
	return systems
}

// spelling is a product with the slugs that a name is compared with.
type spelling struct {
	product
	brand string
	slugs []string
}

// spelledOut is worked out once, as every report in a list is resolved.
var spelledOut = sync.OnceValue(func() (spellings []spelling) {
	for _, p := range products() {
		spellings = append(spellings, spelling{product: p, brand: Slug(p.developer) + "-", slugs: strings.Fields(p.aliases)})
	}
	return spellings
})

// Resolve places a name in the catalogue. One that is not there is a system of its own, so no list of members' names is kept.
func Resolve(name string) System {
	slug := Slug(name)
	for _, p := range spelledOut() {
		unbranded := strings.TrimPrefix(slug, p.brand)
		for _, alias := range p.slugs {
			if startsWith(slug, alias) || startsWith(unbranded, alias) {
				return System{ID: p.id, Name: name, Product: p.name, Developer: p.developer}
			}
		}
	}
	return System{ID: models.SystemID(slug), Name: name, Product: name}
}

// SystemsNamed is the systems that someone is looking for by a name: its own, and a developer's if it is one.
func SystemsNamed(name string) []models.SystemID {
	ids := []models.SystemID{Resolve(name).ID}
	for _, p := range products() {
		if Slug(p.developer) == Slug(name) {
			ids = append(ids, p.id)
		}
	}
	return ids
}

// FilterName is what a link puts in a filter, which then shows it: the system's name, unless only its id would find it.
func FilterName(id models.SystemID, name string) string {
	if system := Resolve(name); system.ID == id {
		return system.Product
	}
	return string(id)
}

// startsWith takes "gpt4" and "gpt-4o" for "gpt", and not "gptzero".
func startsWith(slug, alias string) bool {
	rest, ok := strings.CutPrefix(slug, alias)
	return ok && (rest == "" || rest[0] == '-' || unicode.IsDigit(rune(rest[0])))
}

// Slug is a name's letters and digits in lower case, with hyphens between the words. A name with neither stays as it is.
func Slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	if len(words) == 0 {
		return name
	}
	return strings.Join(words, "-")
}
