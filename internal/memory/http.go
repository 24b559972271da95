package memory

import (
	"io"
	"net/http"
)

// maxDrained bounds what is read and dropped of a refused body.
const maxDrained = 32 << 20

// Admit gives each request its account with the budget.
func (b *Budget) Admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, end := b.ForRequest(r.Context())
		defer end()
		next.ServeHTTP(drainer{w, r.Body, accountOf(ctx)}, r.WithContext(ctx))
	})
}

// drainer takes the rest of a body that was refused on its way. Most clients hear no answer until they have sent it all.
type drainer struct {
	http.ResponseWriter
	body    io.Reader
	account *account
}

func (d drainer) WriteHeader(status int) {
	if d.account.cutShort {
		_, _ = io.CopyN(io.Discard, d.body, maxDrained) // If the sender has gone, so much the better.
	}
	d.ResponseWriter.WriteHeader(status)
}

// Unwrap lets http.ResponseController reach the connection.
func (d drainer) Unwrap() http.ResponseWriter { return d.ResponseWriter }
