package i18n

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"golang.org/x/text/language"

	"auditorium/models"
)

const nameKey models.Key = "language.name"

// Open is the built-in catalogue with the languages in an operator's data folder laid over it.
//
// A file that cannot be read is an error. A single message that does not fit is only skipped, with the reason, since an
// upgrade can change any message, and that must not keep an instance from starting.
func Open(data fs.FS) (c *Catalogue, skipped []string, err error) {
	folders, err := languageFolders(data)
	if errors.Is(err, fs.ErrNotExist) {
		return embedded(), nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	c = embedded()
	for _, folder := range folders {
		printer, index := c.in(folder.tag)
		added, reasons, err := readAdded(data, folder)
		if err != nil {
			return nil, nil, err
		}
		printer.texts, skipped = maps.Clone(printer.texts), append(skipped, reasons...)
		maps.Copy(printer.texts, added)
		printers := slices.Clone(c.printers)
		if index >= 0 {
			printers[index] = printer
		} else {
			printers = append(printers, printer)
		}
		c = newCatalogue(printers, c.pseudo)
	}
	slices.Sort(skipped)
	return c, skipped, nil
}

// readAdded leaves out what is empty or still in English, so that a template can be filled in bit by bit.
func readAdded(data fs.FS, folder folder) (texts map[models.Key]string, skipped []string, err error) {
	added := newPrinter(folder.tag, map[models.Key]string{}, nil)
	untranslated, files := wantedTexts(English(), added), map[models.Key]string{}
	err = eachMessage(data, folder.name, func(file string, key models.Key, text string) error {
		if text == "" || text == untranslated[key] {
			return nil
		}
		if files[key] != "" {
			return fmt.Errorf("%s and %s both define %q; keep one", files[key], file, key)
		}
		added.texts[key], files[key] = text, file
		return nil
	})
	for key, fault := range faults(English(), added) {
		skipped = append(skipped, fmt.Sprintf("%s: %q %s", files[key], key, fault))
		delete(added.texts, key)
	}
	return added.texts, skipped, err
}

// Untranslated is the English of each message that a language lacks, under the keys that it needs.
func (c *Catalogue) Untranslated(tag language.Tag) map[models.Key]string {
	printer, _ := c.in(tag)
	return missing(English(), printer)
}

// Name is the language's name in itself or, if it gives none, its tag.
func (p Printer) Name() string { return cmp.Or(p.texts[nameKey], p.Language()) }
