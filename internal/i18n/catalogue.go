// Package i18n puts catalogue messages into a reader's language.
//
// A language is a folder of TOML files under locales, one for each part of the product. Keys are flat and quoted.
// A placeholder is written {name}; a message with a count has the keys "name.one", "name.other" and so on.
package i18n

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"auditorium/models"
)

//go:embed locales
var files embed.FS

const sourceLanguage = "en"

type catalogue struct {
	printers []Printer // English first, so that the matcher falls back to it.
	matcher  language.Matcher
	// pseudo is unknown to the matcher, which would give it to everyone who reads Arabic.
	pseudo Printer
}

// embedded is read once and never changes. The files are part of the binary, so a bad one is a build defect.
var embedded = sync.OnceValue(func() catalogue {
	loaded, err := load(files)
	if err != nil {
		panic(err)
	}
	return loaded
})

// English is the language of the command line, of the API and of federated posts.
func English() Printer { return embedded().printers[0] }

// Languages lists all that a reader can choose: English first, and the pseudo-locale last.
func Languages() []Printer { return append(slices.Clone(embedded().printers), embedded().pseudo) }

// Match follows the first preference that it can. Each is a tag or an Accept-Language header, and may be empty.
func Match(preferences ...string) Printer { return embedded().match(preferences...) }

func (c catalogue) match(preferences ...string) Printer {
	for _, preference := range preferences {
		if preference == Pseudo {
			return c.pseudo
		}
		wanted, _, _ := language.ParseAcceptLanguage(preference) // A malformed one asks for nothing.
		if _, index, confidence := c.matcher.Match(wanted...); confidence != language.No {
			return c.printers[index]
		}
	}
	return c.printers[0]
}

func load(root fs.FS) (catalogue, error) {
	source, err := readLanguage(root, sourceLanguage)
	if err != nil {
		return catalogue{}, err
	}
	printers := []Printer{{tag: language.English, texts: source}}
	tags := []language.Tag{language.English}
	folders, err := fs.ReadDir(root, "locales")
	if err != nil {
		return catalogue{}, err
	}
	for _, folder := range folders {
		if folder.Name() == sourceLanguage {
			continue
		}
		tag, err := language.Parse(folder.Name())
		if err != nil {
			return catalogue{}, fmt.Errorf("locales/%s is not named by a language tag: %w", folder.Name(), err)
		}
		texts, err := readLanguage(root, folder.Name())
		if err != nil {
			return catalogue{}, err
		}
		printers, tags = append(printers, Printer{tag: tag, texts: texts, fallback: source}), append(tags, tag)
	}
	return catalogue{printers: printers, matcher: language.NewMatcher(tags), pseudo: pseudoLocale(source)}, nil
}

func readLanguage(root fs.FS, name string) (map[models.Key]string, error) {
	names, err := fs.Glob(root, path.Join("locales", name, "*.toml"))
	if err != nil {
		return nil, err
	}
	texts := map[models.Key]string{}
	for _, file := range names {
		content, err := fs.ReadFile(root, file)
		if err != nil {
			return nil, err
		}
		var part map[models.Key]string
		if err := toml.Unmarshal(content, &part); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for key, text := range part {
			if _, repeated := texts[key]; repeated {
				return nil, fmt.Errorf("%s: another file also defines %q", file, key)
			}
			texts[key] = text
		}
	}
	return texts, nil
}
