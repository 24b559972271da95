package backends

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DefaultDailyCap bounds the bill of an operator who has set no cap.
const DefaultDailyCap = 5_000

// file is the operator's settings file.
type file struct {
	DailyCap int        `toml:"daily_cap,omitempty"`
	Backends []Settings `toml:"backend"`
}

var tableHeader = regexp.MustCompile(`(?m)^[ \t]*\[\[[ \t]*backend[ \t]*\]\]`)

// Add appends a back end to the settings file, which it creates if need be. The operator's comments stay.
func Add(path string, settings Settings) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	table, err := toml.Marshal(file{Backends: []Settings{settings}})
	if err != nil {
		return err
	}
	text = strings.TrimLeft(strings.TrimRight(text, "\r\n")+"\n\n", "\n") + string(table)
	parsed, err := decode(path, text)
	if err != nil {
		return err
	}
	// Only the new one is resolved: the others' keys may be in the server's environment alone.
	if _, err := parsed.resolve(path, len(parsed.Backends)-1); err != nil {
		return err
	}
	return replace(path, text)
}

// Remove takes one back end's table out of the settings file.
func Remove(path, name string) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	parsed, err := decode(path, text)
	if err != nil {
		return err
	}
	i := parsed.index(name)
	if i < 0 {
		return fmt.Errorf("%s has no back end named %q", path, name)
	}
	headers := tableHeader.FindAllStringIndex(text, -1)
	if len(headers) != len(parsed.Backends) {
		return fmt.Errorf("%s is not written as one [[backend]] table each; remove %q in an editor", path, name)
	}
	headers = append(headers, []int{len(text)})
	return replace(path, text[:headers[i][0]]+text[headers[i+1][0]:])
}

// parse reads the file's text and resolves every back end.
func parse(path, text string) (file, error) {
	parsed, err := decode(path, text)
	if err != nil {
		return file{}, err
	}
	if parsed.DailyCap < 0 {
		return file{}, fmt.Errorf("%s: daily_cap cannot be negative", path)
	}
	parsed.DailyCap = cmp.Or(parsed.DailyCap, DefaultDailyCap)
	for i := range parsed.Backends {
		if parsed.Backends[i], err = parsed.resolve(path, i); err != nil {
			return file{}, err
		}
	}
	return parsed, nil
}

// decode gives a line's number and never the line, which may hold a key.
func decode(path, text string) (file, error) {
	var parsed file
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&parsed)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return file{}, fmt.Errorf("%s, line %d: there is no setting %q", path, line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return file{}, fmt.Errorf("%s, line %d: %s", path, line, syntax.Error())
	}
	if err != nil {
		return file{}, fmt.Errorf("%s: %w", path, err)
	}
	return parsed, nil
}

func (f file) index(name string) int {
	return slices.IndexFunc(f.Backends, func(s Settings) bool { return s.name() == name })
}

func (f file) resolve(path string, i int) (Settings, error) {
	settings, err := f.Backends[i].resolve(filepath.Dir(path))
	if err == nil && f.index(settings.Name) != i {
		err = errors.New("another back end has this name; give this one a name of its own")
	}
	if err != nil {
		return Settings{}, fmt.Errorf("%s, back end %d (%s): %w", path, i+1, settings.name(), err)
	}
	return settings, nil
}

// readText takes a missing file for an empty one.
func readText(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return asUTF8(content), nil
}

// asUTF8 honours the byte-order marks that Windows editors write.
func asUTF8(content []byte) string {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content); err == nil {
		return string(decoded)
	}
	return string(content)
}

// replace is atomic, since a running server may be reading, and leaves a file that only its owner can read.
func replace(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	next, err := os.CreateTemp(filepath.Dir(path), ".backends-*")
	if err != nil {
		return err
	}
	_, err = next.WriteString(text)
	if err = errors.Join(err, next.Sync(), next.Close()); err == nil {
		err = os.Rename(next.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(next.Name()))
	}
	return nil
}
