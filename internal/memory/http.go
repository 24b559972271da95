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
		if r.ContentLength > small {
			defer b.joinSenders()()
		}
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
	const piece = 256 << 10
	for left := maxDrained; d.account.cutShort && left > 0; left -= piece {
		d.account.budget.afterReading(piece / 4) // Dropping costs less than keeping.
		if _, err := io.CopyN(io.Discard, d.body, piece); err != nil {
			break
		}
	}
	d.ResponseWriter.WriteHeader(status)
}

// Unwrap lets http.ResponseController reach the connection.
func (d drainer) Unwrap() http.ResponseWriter { return d.ResponseWriter }
