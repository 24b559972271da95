package config

import (
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"
)

// SecretFiles lets a flag that is tagged secret be read from the file named by AUDITORIUM_<FLAG>_FILE.
func SecretFiles() kong.ResolverFunc {
	return func(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
		if !flag.Tag.Has("secret") || len(flag.Envs) == 0 {
			return nil, nil
		}
		variable := flag.Envs[0] + "_FILE"
		path := os.Getenv(variable)
		if path == "" {
			return nil, nil
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", variable, err)
		}
		secret := strings.TrimSpace(strings.TrimPrefix(string(content), "\ufeff"))
		if secret == "" {
			return nil, fmt.Errorf("%s names %s, which is empty", variable, path)
		}
		return secret, nil
	}
}
