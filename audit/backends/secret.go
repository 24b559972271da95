package backends

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// Secret is a key. However it is printed, logged or turned into JSON, it shows as hidden.
type Secret string

const hidden = "[hidden]"

func (Secret) String() string { return hidden }

// GoString implements fmt.GoStringer.
func (Secret) GoString() string { return hidden }

// LogValue implements slog.LogValuer.
func (Secret) LogValue() slog.Value { return slog.StringValue(hidden) }

// MarshalJSON implements json.Marshaler.
func (Secret) MarshalJSON() ([]byte, error) { return []byte(`"` + hidden + `"`), nil }

// readKey finds the key in its one source. Errors repeat no setting's value, in case the key was put in the wrong one.
func (s Settings) readKey(dir string) (Secret, error) {
	key := string(s.Key)
	switch {
	case key != "" && s.KeyFile+s.KeyEnv != "", s.KeyFile != "" && s.KeyEnv != "":
		return "", errors.New("set only one of key, key_file and key_env")
	case s.KeyEnv != "":
		if key = os.Getenv(s.KeyEnv); key == "" {
			return "", errors.New("the variable that key_env names is not set")
		}
	case s.KeyFile != "":
		path := s.KeyFile
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return "", fmt.Errorf("key_file cannot be read: %w", errors.Unwrap(err))
		}
		key = asUTF8(content)
	}
	key = strings.TrimSpace(key)
	if strings.ContainsFunc(key, unicode.IsControl) {
		return "", errors.New("the key must be a single line")
	}
	return Secret(key), nil
}
