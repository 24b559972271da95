package backends

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"auditorium/internal/outbound"
	"auditorium/models"
)

// Settings is one [[backend]] table of the operator's file. docs/backends.md explains each field.
type Settings struct {
	Name        string   `toml:"name,omitempty"`
	Kind        Kind     `toml:"kind"`
	Model       string   `toml:"model,omitempty"`
	URL         string   `toml:"url,omitempty"`
	Key         Secret   `toml:"key,omitempty"`
	KeyFile     string   `toml:"key_file,omitempty"`
	KeyEnv      string   `toml:"key_env,omitempty"`
	Label       string   `toml:"label,omitempty"`
	System      string   `toml:"system,omitempty"`
	Recipient   string   `toml:"recipient,omitempty"`
	Concurrency int      `toml:"concurrency,omitempty"`
	Timeout     Duration `toml:"timeout,omitempty"`
	NoSeed      bool     `toml:"no_seed,omitempty"`

	MaxTokens   int      `toml:"max_tokens,omitempty"`
	LimitField  string   `toml:"limit_field,omitempty"`
	Temperature *float64 `toml:"temperature,omitempty"`
	TopP        *float64 `toml:"top_p,omitempty"`
	// ContextTokens is how much a server can read, if it drops the rest without an error.
	ContextTokens int `toml:"context_tokens,omitempty"`

	Size           string  `toml:"size,omitempty"`
	Quality        string  `toml:"quality,omitempty"`
	Steps          int     `toml:"steps,omitempty"`
	CFGScale       float64 `toml:"cfg_scale,omitempty"`
	Sampler        string  `toml:"sampler,omitempty"`
	NegativePrompt string  `toml:"negative_prompt,omitempty"`
	// Input is passed to a Replicate model as it is, since each has fields of its own.
	Input map[string]any `toml:"input,omitempty,inline"`
}

// Duration is written as "90s" or "5m".
type Duration time.Duration

// MarshalText implements encoding.TextMarshaler.
func (d Duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	*d = Duration(parsed)
	return err
}

// MaxTimeout is the longest that any call to a back end takes, retries included.
const MaxTimeout = 30 * time.Minute

const (
	maxTokens           = "max_tokens"
	maxCompletionTokens = "max_completion_tokens"
	maxConcurrency      = 32
	ollamaCloud         = "ollama.com"
	// ollamaContext is Ollama's default on a machine with less than 24 GiB of video memory.
	ollamaContext = 4096
)

var (
	namePattern           = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,63}$`)
	cloudModelPattern     = regexp.MustCompile(`(?i)[-:]cloud(:latest)?\s*$`)
	replicateModelPattern = regexp.MustCompile(`^[\w.-]+/[\w.-]+(:\w+)?$`)
)

func (s Settings) name() string { return cmp.Or(s.Name, string(s.Kind)) }

// resolve fills in defaults, reads the key, and says what is wrong. A key_file is relative to dir.
func (s Settings) resolve(dir string) (Settings, error) {
	p, known := s.Kind.profile()
	if !known {
		return s, fmt.Errorf("kind must be one of %v", Kinds())
	}
	address, err := s.address(p)
	if err != nil {
		return s, err
	}
	if s.Key, err = s.readKey(dir); err != nil {
		return s, err
	}
	s.Name, s.URL = s.name(), address.String()
	s.Label, s.System = cmp.Or(s.Label, s.Model, s.Name), cmp.Or(s.System, s.Model, s.Label, s.Name)
	s.Timeout, s.MaxTokens = cmp.Or(s.Timeout, Duration(5*time.Minute)), cmp.Or(s.MaxTokens, 2048)
	if s.Kind == OpenAI {
		s.LimitField = cmp.Or(s.LimitField, maxCompletionTokens)
	}
	// Ollama can stand behind any of the text protocols, and forwards these models wherever it runs.
	forwarded := p.modality == models.ModalityText && s.Kind != LlamaCpp && cloudModelPattern.MatchString(s.Model)
	if s.Kind == Ollama {
		// Ollama's own values for what a request leaves out, whatever the model's file says. Sent, they are on the record.
		s.Temperature, s.TopP = cmp.Or(s.Temperature, new(1.0)), cmp.Or(s.TopP, new(1.0))
		if !forwarded && address.Hostname() != ollamaCloud {
			s.ContextTokens = cmp.Or(s.ContextTokens, ollamaContext)
		}
	}
	switch {
	case s.URL == p.url && p.vendor != "":
		if s.Key == "" {
			return s, fmt.Errorf("%s needs a key: set key, key_file or key_env", p.vendor)
		}
		s.Recipient, s.Concurrency = cmp.Or(s.Recipient, p.vendor), cmp.Or(s.Concurrency, 4)
	case forwarded && (s.Kind == Ollama || isOwnHost(address.Hostname())):
		recipient := ollamaCloud
		if host := address.Hostname(); !isOwnHost(host) && host != ollamaCloud {
			recipient = host + " → " + ollamaCloud
		}
		s.Recipient, s.Concurrency = cmp.Or(s.Recipient, recipient), cmp.Or(s.Concurrency, 1)
	case isOwnHost(address.Hostname()):
		s.Concurrency = cmp.Or(s.Concurrency, 1)
	default:
		s.Recipient, s.Concurrency = cmp.Or(s.Recipient, address.Hostname()), cmp.Or(s.Concurrency, 4)
	}
	return s, s.check(p)
}

func (s Settings) address(p profile) (*url.URL, error) {
	address, err := url.Parse(strings.TrimRight(cmp.Or(s.URL, p.url), "/"))
	if err != nil || address.Host == "" {
		return nil, errors.New("url must be the server's address, such as http://localhost:8081")
	}
	if address.User != nil || address.RawQuery != "" || address.Fragment != "" {
		return nil, errors.New("url must hold no password and no query; put credentials in key")
	}
	if err := outbound.AlsoPrivate.CheckURL(address); err != nil {
		return nil, fmt.Errorf("url: %w", err)
	}
	if address.Path == "" && s.Kind != Automatic1111 && s.Kind != StableDiffusionCpp {
		address.Path = "/v1"
	}
	return address, nil
}

func (s Settings) check(p profile) error {
	width, height := s.dimensions()
	switch {
	case !namePattern.MatchString(s.Name):
		return errors.New("name must be up to 64 lower-case letters, digits, dots, hyphens and underscores")
	case s.Model == "" && !p.loadedModel:
		return errors.New("model is required")
	case s.Kind == Replicate && !replicateModelPattern.MatchString(s.Model):
		return errors.New("model must be owner/name or owner/name:version")
	case s.Concurrency < 1 || s.Concurrency > maxConcurrency:
		return fmt.Errorf("concurrency must be from 1 to %d", maxConcurrency)
	case s.Timeout < Duration(time.Millisecond) || s.Timeout > Duration(MaxTimeout):
		return errors.New(`timeout must be a duration in quotes, such as "90s", of at most "30m"`)
	case s.MaxTokens < 0 || s.ContextTokens < 0 || s.Steps < 0:
		return errors.New("max_tokens, context_tokens and steps cannot be negative")
	case s.LimitField != "" && s.LimitField != maxTokens && s.LimitField != maxCompletionTokens:
		return errors.New("limit_field must be max_tokens or max_completion_tokens")
	case p.modality == models.ModalityImage && s.Size != "" && s.Size != "auto" && (width <= 0 || height <= 0):
		return errors.New(`size must be written as "1024x1024"`)
	}
	return nil
}

// dimensions are zero where the size is left to the service.
func (s Settings) dimensions() (width, height int) {
	across, down, _ := strings.Cut(s.Size, "x")
	width, _ = strconv.Atoi(across)
	height, _ = strconv.Atoi(down)
	return width, height
}

// isOwnHost reports whether a host is this machine or on its private network, such as a neighbouring container.
func isOwnHost(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return outbound.PublicOnly.CheckAddress(address) != nil
	}
	return !strings.Contains(host, ".") || strings.HasSuffix(host, ".local") || strings.HasSuffix(host, ".internal")
}
