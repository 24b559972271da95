package backends

import (
	"slices"
	"strings"

	"auditorium/models"
)

// Kind is a family of services that share a protocol and defaults.
type Kind string

// The kinds of back end.
const (
	Ollama             Kind = "ollama"
	LlamaCpp           Kind = "llama.cpp"
	OpenAI             Kind = "openai"
	OpenAICompatible   Kind = "openai-compatible"
	Anthropic          Kind = "anthropic"
	OpenAIImages       Kind = "openai-images"
	Automatic1111      Kind = "automatic1111"
	StableDiffusionCpp Kind = "stable-diffusion.cpp"
	Replicate          Kind = "replicate"
)

// profile is what a kind implies.
type profile struct {
	kind     Kind
	modality models.Modality
	url      string
	// vendor is the company at url, which needs a key.
	vendor string
	// loadedModel marks a server that answers with whichever model it was started with.
	loadedModel bool
}

func profiles() []profile {
	return []profile{
		{kind: Ollama, modality: models.ModalityText, url: "http://localhost:11434/v1"},
		{kind: LlamaCpp, modality: models.ModalityText, loadedModel: true},
		{kind: OpenAI, modality: models.ModalityText, url: "https://api.openai.com/v1", vendor: "OpenAI"},
		{kind: OpenAICompatible, modality: models.ModalityText},
		{kind: Anthropic, modality: models.ModalityText, url: "https://api.anthropic.com/v1", vendor: "Anthropic"},
		{kind: OpenAIImages, modality: models.ModalityImage, url: "https://api.openai.com/v1", vendor: "OpenAI"},
		{kind: Automatic1111, modality: models.ModalityImage, url: "http://localhost:7860", loadedModel: true},
		{kind: StableDiffusionCpp, modality: models.ModalityImage, url: "http://localhost:1234", loadedModel: true},
		{kind: Replicate, modality: models.ModalityImage, url: "https://api.replicate.com/v1", vendor: "Replicate"},
	}
}

// Kinds lists every Kind.
func Kinds() []Kind {
	var kinds []Kind
	for _, p := range profiles() {
		kinds = append(kinds, p.kind)
	}
	return kinds
}

func (k Kind) profile() (profile, bool) {
	if i := slices.Index(Kinds(), k); i >= 0 {
		return profiles()[i], true
	}
	return profile{}, false
}

// parameters are the fields of OpenAI's chat request, and of its imitators', that are sent to this kind of service.
// None of them names the member, has the service keep the chat, or lifts the operator's limit.
func (k Kind) parameters() []string {
	const (
		everywhere = "max_tokens max_completion_tokens temperature top_p stop "
		ollama     = everywhere + "seed presence_penalty frequency_penalty tools response_format reasoning_effort "
		openAI     = ollama + "tool_choice parallel_tool_calls logit_bias verbosity "
	)
	switch k {
	case Anthropic:
		return strings.Fields(everywhere + "top_k tools tool_choice")
	case Ollama:
		return strings.Fields(ollama)
	case OpenAI:
		return strings.Fields(openAI)
	case LlamaCpp:
		return strings.Fields(ollama + "tool_choice parallel_tool_calls logit_bias top_k min_p repeat_penalty")
	case OpenAICompatible:
		return strings.Fields(openAI + "top_k min_p repetition_penalty")
	}
	return nil
}
