// Package i18n puts catalogue messages into a reader's language.
//
// A language is a folder of TOML files under locales, one for each part of the product. Keys are flat and quoted.
// A placeholder is written {name}; a message with a count has the keys "name.one", "name.other" and so on.
// A language may be partial: what it lacks is said in English.
package i18n

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"

	"auditorium/models"
)

//go:embed locales
var files embed.FS

// Folder holds one folder for each language, both in the binary and in an instance's data folder.
const Folder = "locales"

const sourceLanguage = "en"

// Catalogue is the languages that an instance speaks. It never changes.
type Catalogue struct {
	printers []Printer // English first, so that the matcher falls back to it.
	matcher  language.Matcher
	// pseudo is unknown to the matcher, which would give it to everyone who reads Arabic.
	pseudo Printer
}

// embedded is read once. The files are part of the binary, so a bad one is a build defect.
var embedded = sync.OnceValue(func() *Catalogue {
	loaded, err := load(files)
	if err != nil {
		panic(err)
	}
	return loaded
})

// English is the language of the command line and of the API.
func English() Printer { return embedded().printers[0] }

// Languages is Catalogue.Languages for those that are built in.
func Languages() []Printer { return embedded().Languages() }

// Match is Catalogue.Match among the built-in languages.
func Match(preferences ...string) Printer { return embedded().Match(preferences...) }

// Languages lists all that a reader can have: English first, and the pseudo-locale last.
func (c *Catalogue) Languages() []Printer { return append(slices.Clone(c.printers), c.pseudo) }

// Match follows the first preference that it can. Each is a tag or an Accept-Language header, and may be empty.
func (c *Catalogue) Match(preferences ...string) Printer {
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

func newCatalogue(printers []Printer, pseudo Printer) *Catalogue {
	tags := make([]language.Tag, len(printers))
	for i, printer := range printers {
		tags[i] = printer.tag
	}
	return &Catalogue{printers: printers, matcher: language.NewMatcher(tags), pseudo: pseudo}
}

// in is the language's printer, which has no texts of its own if the catalogue lacks it.
func (c *Catalogue) in(tag language.Tag) (printer Printer, index int) {
	if index = slices.IndexFunc(c.printers, func(p Printer) bool { return p.tag == tag }); index >= 0 {
		return c.printers[index], index
	}
	return newPrinter(tag, map[models.Key]string{}, c.printers[0].texts), index
}

func load(root fs.FS) (*Catalogue, error) {
	folders, err := languageFolders(root)
	if err != nil {
		return nil, err
	}
	source, err := readLanguage(root, sourceLanguage)
	if err != nil {
		return nil, err
	}
	printers := []Printer{newPrinter(language.English, source, nil)}
	for _, folder := range folders {
		if folder.name == sourceLanguage {
			continue
		}
		texts, err := readLanguage(root, folder.name)
		if err != nil {
			return nil, err
		}
		printers = append(printers, newPrinter(folder.tag, texts, source))
	}
	return newCatalogue(printers, pseudoLocale(source)), nil
}

type folder struct {
	name string
	tag  language.Tag
}

func languageFolders(root fs.FS) (folders []folder, err error) {
	entries, err := fs.ReadDir(root, Folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		tag, err := ParseTag(entry.Name())
		if info, statErr := fs.Stat(root, path.Join(Folder, entry.Name())); err != nil || statErr != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s/%s is not a folder named by a language tag; put each file in one such as %[1]s/pl or %[1]s/pt-BR", Folder, entry.Name())
		}
		folders = append(folders, folder{entry.Name(), tag})
	}
	return folders, err
}

// ParseTag reads the BCP 47 tag of a real language.
func ParseTag(name string) (language.Tag, error) {
	tag, err := language.Parse(name)
	if _, confidence := tag.Base(); err != nil || confidence != language.Exact || tag == pseudoTag {
		return language.Und, fmt.Errorf("%q is not a language tag, such as pl or pt-BR", name)
	}
	return tag, nil
}

func readLanguage(root fs.FS, name string) (map[models.Key]string, error) {
	texts := map[models.Key]string{}
	return texts, eachMessage(root, name, func(file string, key models.Key, text string) error {
		if _, repeated := texts[key]; repeated {
			return fmt.Errorf("%s: another file also defines %q", file, key)
		}
		texts[key] = text
		return nil
	})
}

func eachMessage(root fs.FS, name string, visit func(file string, key models.Key, text string) error) error {
	names, err := fs.Glob(root, path.Join(Folder, name, "*.toml"))
	if err != nil {
		return err
	}
	for _, file := range names {
		part, err := readFile(root, file)
		if err != nil {
			return err
		}
		for key, text := range part {
			if err := visit(file, key, text); err != nil {
				return err
			}
		}
	}
	return nil
}

func readFile(root fs.FS, file string) (part map[models.Key]string, err error) {
	content, err := fs.ReadFile(root, file)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	if err != nil {
		return nil, err
	}
	const form = `write each message as "its.key" = "Its text", in UTF-8`
	err = toml.Unmarshal(content, &part)
	if broken, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := broken.Position()
		return nil, fmt.Errorf("%s, line %d: %w; %s", file, line, err, form)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w; %s", file, err, form)
	}
	return part, nil
}
