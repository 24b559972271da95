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
}

// embedded is read once and never changes. The files are part of the binary, so a bad one is a build defect.
var embedded = sync.OnceValue(func() catalogue {
	loaded, err := load()
	if err != nil {
		panic(err)
	}
	return loaded
})

// English is the language of the command line, of the API and of federated posts.
func English() Printer { return embedded().printers[0] }

// Match picks the best language for the given preferences, each a tag or an Accept-Language header.
func Match(preferences ...string) Printer {
	_, index := language.MatchStrings(embedded().matcher, preferences...)
	return embedded().printers[index]
}

func load() (catalogue, error) {
	source, err := readLanguage(sourceLanguage)
	if err != nil {
		return catalogue{}, err
	}
	printers := []Printer{{tag: language.English, texts: source}}
	tags := []language.Tag{language.English}
	folders, err := files.ReadDir("locales")
	if err != nil {
		return catalogue{}, err
	}
	for _, folder := range folders {
		if folder.Name() == sourceLanguage {
			continue
		}
		texts, err := readLanguage(folder.Name())
		if err != nil {
			return catalogue{}, err
		}
		tag := language.Make(folder.Name())
		printers, tags = append(printers, Printer{tag: tag, texts: texts, fallback: source}), append(tags, tag)
	}
	return catalogue{printers: printers, matcher: language.NewMatcher(tags)}, nil
}

func readLanguage(name string) (map[models.Key]string, error) {
	names, err := fs.Glob(files, path.Join("locales", name, "*.toml"))
	if err != nil {
		return nil, err
	}
	texts := map[models.Key]string{}
	for _, file := range names {
		content, err := files.ReadFile(file)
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
