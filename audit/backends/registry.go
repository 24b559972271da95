package backends

import (
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"auditorium/internal/media"
	"auditorium/internal/outbound"
)

// Registry is the back ends that the settings file names now. It notices changes to the file, so none needs a restart.
type Registry struct {
	path              string
	log               *slog.Logger
	client, downloads *http.Client

	mu       sync.Mutex
	text     string
	backends []Backend
	offered  []Backend
	dailyCap int
}

// Open reads the settings file, which need not exist.
func Open(path string, log *slog.Logger) (*Registry, error) {
	r := &Registry{
		path: path, log: log, dailyCap: DefaultDailyCap,
		client:    outbound.Backends(outbound.Options{Timeout: MaxTimeout + time.Minute}),
		downloads: outbound.Peers(outbound.Options{Timeout: 2 * time.Minute, MaxBody: media.MaxBytes}),
	}
	if err := r.reload(); err != nil {
		return nil, err
	}
	return r, nil
}

// Offer adds a back end that no settings describe, after the operator's. The demo's scripted ones come this way.
func (r *Registry) Offer(backend Backend) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.offered = append(r.offered, backend)
}

// All lists the back ends in the operator's order.
func (r *Registry) All() []Backend {
	backends, _ := r.current()
	return backends
}

// Find looks a back end up by name.
func (r *Registry) Find(name string) (Backend, bool) {
	backends, _ := r.current()
	if i := slices.IndexFunc(backends, func(b Backend) bool { return b.Name == name }); i >= 0 {
		return backends[i], true
	}
	return Backend{}, false
}

// DailyCap is how many replies and images all members together may ask for in a day.
func (r *Registry) DailyCap() int {
	_, dailyCap := r.current()
	return dailyCap
}

func (r *Registry) current() ([]Backend, int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.reload(); err != nil {
		r.log.Error("the back ends' settings have a mistake, so the previous ones stay in use", "error", err)
	}
	return slices.Concat(r.backends, r.offered), r.dailyCap
}

// reload reports a mistake once, and again only when the file changes.
func (r *Registry) reload() error {
	text, err := readText(r.path)
	if err != nil || text == r.text {
		return err
	}
	r.text = text
	parsed, err := parse(r.path, text)
	if err != nil {
		return err
	}
	var backends []Backend
	for _, settings := range parsed.Backends {
		backends = append(backends, r.connect(settings))
	}
	r.backends, r.dailyCap = backends, parsed.DailyCap
	return nil
}

func (r *Registry) connect(s Settings) Backend {
	p, _ := s.Kind.profile()
	backend := Backend{Parameters: s.parameters(), Info: Info{
		Name: s.Name, Label: s.Label, Modality: p.modality, Model: s.Model, System: s.System,
		Recipient: s.Recipient, Concurrency: s.Concurrency, Timeout: time.Duration(s.Timeout),
	}}
	remote := service{Settings: s, client: r.client, downloads: r.downloads, chargedOnReceipt: s.Kind == Replicate}
	switch s.Kind {
	case Ollama, LlamaCpp, OpenAI, OpenAICompatible:
		backend.Chatter = openAIChat{service: remote, rejectsStreamOptions: new(atomic.Bool)}
	case Anthropic:
		backend.Chatter = anthropicChat{remote}
	case OpenAIImages:
		backend.Painter = openAIImages{remote}
	case Automatic1111, StableDiffusionCpp:
		backend.Painter = stableDiffusion{remote}
	case Replicate:
		backend.Painter = replicate{remote}
	}
	return backend
}
