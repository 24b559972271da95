package outbound

import (
	"errors"
	"fmt"
	"io"
	"net/http"
)

// ErrTooLarge is returned by a response body that is longer than the client's limit.
var ErrTooLarge = errors.New("response too large")

// guard sees every request, redirects included.
type guard struct {
	*http.Transport
	reach     Reach
	userAgent string
	maxBody   int64
}

// RoundTrip implements http.RoundTripper.
func (g *guard) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := g.reach.CheckURL(request.URL); err != nil {
		if request.Body != nil {
			err = errors.Join(err, request.Body.Close())
		}
		return nil, err
	}
	if request.UserAgent() == "" {
		request = request.Clone(request.Context())
		request.Header.Set("User-Agent", g.userAgent)
	}
	response, err := g.Transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	response.Body = boundedBody{http.MaxBytesReader(nil, response.Body, g.maxBody)}
	return response, nil
}

// boundedBody keeps a peer's long answer from being mistaken for a long request to this server.
type boundedBody struct{ io.ReadCloser }

func (b boundedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = fmt.Errorf("%w: over %d bytes", ErrTooLarge, tooLarge.Limit)
	}
	return n, err
}
