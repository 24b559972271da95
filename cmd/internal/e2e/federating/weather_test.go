package federating

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

// weather stands in front of instances, and refuses, loses, delays and repeats the deliveries between them.
type weather struct {
	t *testing.T

	mu     sync.Mutex
	random *rand.Rand
	// calm lets every delivery through. Under blocks, one that arrives late may be refused.
	calm, blocks bool
	servers      int
	// delayed are yet to arrive, and seen is every delivery that was ever attempted.
	delayed, seen []func()
}

func (w *weather) start(dialect database.Dialect, name string) *rig.Instance {
	var inner *url.URL
	proxy := &httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(inner) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	w.servers++
	front := fediverse.ServeAt(w.t, fmt.Sprint("127.0.0.", 1+w.servers), w.over(proxy))
	in := rig.Start(w.t, dialect, rig.Named(name, "commons"), func(s *rig.Setup) { s.Site = models.Site(front) })
	inner, err := url.Parse(in.URL)
	require.NoError(w.t, err)
	return in
}

func (w *weather) over(server http.Handler) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		calm := w.calm
		w.mu.Unlock()
		if r.Method == http.MethodPost && !calm {
			w.meet(server, out, r)
		} else {
			server.ServeHTTP(out, r)
		}
	}
}

func (w *weather) setCalm(calm bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.calm = calm
}

func (w *weather) meet(proxy http.Handler, out http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	deliver := func(out http.ResponseWriter) {
		again := r.Clone(w.t.Context())
		again.Body = io.NopCloser(bytes.NewReader(body))
		proxy.ServeHTTP(out, again)
	}
	replay := func() {
		answer := httptest.NewRecorder()
		deliver(answer)
		if !w.blocks || answer.Code != http.StatusForbidden {
			assert.Equal(w.t, http.StatusAccepted, answer.Code, "%s", body)
		}
	}
	const refused, lost, delayed, repeated, fates = 0, 1, 2, 3, 5
	w.mu.Lock()
	fate := w.random.IntN(fates)
	if w.seen = append(w.seen, replay); fate == delayed || fate == repeated {
		w.delayed = append(w.delayed, replay)
	}
	w.mu.Unlock()
	switch fate {
	case refused:
		out.WriteHeader(http.StatusServiceUnavailable)
	case lost, delayed:
		out.WriteHeader(http.StatusAccepted)
	default:
		deliver(out)
	}
}

// take empties one of the lists, and returns it in a random order.
func (w *weather) take(list *[]func()) []func() {
	w.mu.Lock()
	defer w.mu.Unlock()
	taken := *list
	*list = nil
	w.random.Shuffle(len(taken), func(i, j int) { taken[i], taken[j] = taken[j], taken[i] })
	return taken
}
