package edge

import (
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
)

// LiveBody is a response's body that is sent as it is written, and never falls silent for long: a proxy ends a
// silent response, nginx after 60 seconds. Until its first byte, the handler can still answer in some other way.
type LiveBody struct {
	response    *echo.Response
	contentType string
	silence     time.Duration

	mu      sync.Mutex
	timer   *time.Timer
	stopped bool
}

// KeepAlive writes filler, which the client must ignore, after each such silence. Call Stop before the handler
// touches the response itself, or returns.
func KeepAlive(response *echo.Response, contentType, filler string, silence time.Duration) *LiveBody {
	b := &LiveBody{response: response, contentType: contentType, silence: silence}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.timer = time.AfterFunc(silence, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if !b.stopped {
			_, _ = b.send([]byte(filler)) // A client that has left cancels the request.
		}
	})
	return b
}

// Write sends p at once. Filler never comes within it.
func (b *LiveBody) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.send(p)
}

// Stop ends the filler, and reports whether the body has begun. Write still works afterwards.
func (b *LiveBody) Stop() (begun bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stopped = true
	b.timer.Stop()
	return b.response.Committed
}

func (b *LiveBody) send(p []byte) (int, error) {
	if !b.response.Committed {
		b.response.Header().Set("Content-Type", b.contentType)
		b.response.Header().Set("X-Accel-Buffering", "no")
	}
	if !b.stopped {
		b.timer.Reset(b.silence)
	}
	n, err := b.response.Write(p)
	_ = http.NewResponseController(b.response.Writer).Flush() // A broken connection fails the next write.
	return n, err
}
