package outbound_test

import (
	"compress/gzip"
	"context"
	"crypto/x509"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/outbound"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func call(t *testing.T, client *http.Client, method, url string) (status int, body string, err error) {
	request, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	require.NoError(t, err)
	response, err := client.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	read, err := io.ReadAll(response.Body)
	return response.StatusCode, string(read), err
}

func TestLoopbackNeedsTheAllowance(t *testing.T) {
	var reached atomic.Int32
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reached.Add(1)
		_, _ = io.WriteString(w, r.UserAgent())
	}))
	defer server.Close()
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())

	// A name passes the check of the URL, so only the dialler can refuse it.
	for _, url := range []string{server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)} {
		_, _, err := call(t, outbound.Peers(outbound.Options{RootCAs: roots}), http.MethodGet, url)
		require.ErrorIs(t, err, outbound.ErrRefused, url)
	}
	assert.Zero(t, reached.Load())

	for _, client := range []*http.Client{
		outbound.Peers(outbound.Options{RootCAs: roots, AllowPrivate: true}),
		outbound.Backends(outbound.Options{RootCAs: roots}),
	} {
		_, body, err := call(t, client, http.MethodGet, server.URL)
		require.NoError(t, err)
		assert.Equal(t, "Auditorium", body)
	}
}

func TestRedirects(t *testing.T) {
	elsewhere := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "arrived") })
	to := func(target string) string {
		return serve(t, http.RedirectHandler(target, http.StatusTemporaryRedirect).ServeHTTP)
	}
	peers := outbound.Peers(outbound.Options{AllowPrivate: true})

	_, body, err := call(t, peers, http.MethodGet, to(elsewhere))
	require.NoError(t, err)
	assert.Equal(t, "arrived", body)

	_, _, err = call(t, peers, http.MethodGet, to("/again"))
	require.ErrorIs(t, err, outbound.ErrTooManyRedirects)

	_, _, err = call(t, peers, http.MethodGet, to(strings.Replace(elsewhere, "http", "ftp", 1)))
	require.ErrorIs(t, err, outbound.ErrRefused)

	status, _, err := call(t, peers, http.MethodPost, to(elsewhere))
	require.NoError(t, err)
	assert.Equal(t, http.StatusTemporaryRedirect, status, "a POST goes only where it was sent")

	status, _, err = call(t, outbound.Backends(outbound.Options{}), http.MethodGet, to(elsewhere))
	require.NoError(t, err)
	assert.Equal(t, http.StatusTemporaryRedirect, status, "a back end's key stays with it")
}

func TestSizeIsBoundedAfterDecompression(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		zipped := gzip.NewWriter(w)
		_, _ = zipped.Write(make([]byte, 5000))
		_ = zipped.Close()
	})
	_, body, err := call(t, outbound.Peers(outbound.Options{AllowPrivate: true, MaxBody: 5000}), http.MethodGet, url)
	require.NoError(t, err)
	assert.Len(t, body, 5000)
	_, _, err = call(t, outbound.Peers(outbound.Options{AllowPrivate: true, MaxBody: 4999}), http.MethodGet, url)
	assert.ErrorIs(t, err, outbound.ErrTooLarge)
}

func TestTimeIsBounded(t *testing.T) {
	url := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	_, _, err := call(t, outbound.Peers(outbound.Options{AllowPrivate: true, Timeout: 20 * time.Millisecond}), http.MethodGet, url)
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}
