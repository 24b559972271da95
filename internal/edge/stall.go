package edge

import (
	"io"
	"net/http"
	"time"
)

// DropStalled ends a request whose client has neither sent nor taken a byte for the given time.
// Unlike a limit on the whole request, it lets a large upload or a streamed reply take as long as it needs.
func DropStalled(next http.Handler, patience time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		connection := http.NewResponseController(w)
		if r.Body != http.NoBody {
			// Also bounds the server's own wait for a body that the handler never reads.
			_ = connection.SetReadDeadline(time.Now().Add(patience))
			r.Body = &patientBody{ReadCloser: r.Body, connection: connection, patience: patience}
		}
		next.ServeHTTP(patientWriter{ResponseWriter: w, connection: connection, patience: patience}, r)
		_ = connection.SetWriteDeadline(time.Now().Add(patience)) // For what is still buffered.
	})
}

type patientBody struct {
	io.ReadCloser
	connection *http.ResponseController
	patience   time.Duration
	ended      bool
}

func (b *patientBody) Read(p []byte) (int, error) {
	// Once the body has ended, a deadline would cancel the request's context.
	if !b.ended {
		_ = b.connection.SetReadDeadline(time.Now().Add(b.patience))
	}
	n, err := b.ReadCloser.Read(p)
	if err == io.EOF && !b.ended {
		_ = b.connection.SetReadDeadline(time.Time{})
	}
	b.ended = err != nil
	return n, err
}

type patientWriter struct {
	http.ResponseWriter
	connection *http.ResponseController
	patience   time.Duration
}

func (w patientWriter) Write(p []byte) (int, error) {
	defer w.watch()()
	return w.ResponseWriter.Write(p)
}

// FlushError is what http.ResponseController calls to flush.
func (w patientWriter) FlushError() error {
	defer w.watch()()
	return w.connection.Flush()
}

// Unwrap lets http.ResponseController reach the connection.
func (w patientWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w patientWriter) watch() (stop func()) {
	_ = w.connection.SetWriteDeadline(time.Now().Add(w.patience))
	return func() { _ = w.connection.SetWriteDeadline(time.Time{}) }
}
