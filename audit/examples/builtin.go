package examples

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pelletier/go-toml/v2"
)

//go:embed builtin/*.toml
var builtInFiles embed.FS

// BuiltIn reads the examples that every instance has.
func BuiltIn() ([]Example, error) {
	names, err := fs.Glob(builtInFiles, "builtin/*.toml")
	if err != nil {
		return nil, err
	}
	var document bytes.Buffer
	for _, name := range names {
		content, err := builtInFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		document.Write(content)
	}
	var parsed struct {
		Sources  map[string]*Source `toml:"source"`
		Examples []struct {
			Example
			SourceName string `toml:"source"`
		} `toml:"example"`
	}
	if err := toml.NewDecoder(&document).DisallowUnknownFields().Decode(&parsed); err != nil {
		return nil, fmt.Errorf("built-in examples: %w", err)
	}
	examples := make([]Example, len(parsed.Examples))
	for i, entry := range parsed.Examples {
		if entry.Source = parsed.Sources[entry.SourceName]; entry.Source == nil && entry.SourceName != "" {
			return nil, fmt.Errorf("built-in example %s: no source is named %q", entry.ID, entry.SourceName)
		}
		examples[i] = entry.Example
	}
	return examples, nil
}
