package static_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/web/static"
)

func get(t *testing.T, url, encoding string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequestWithContext(t.Context(), http.MethodGet, url, nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", encoding)
	static.Serve(response, request)
	return response
}

func TestTheStylesheetIsJoinedAndCompressed(t *testing.T) {
	plain := get(t, static.URL(static.Stylesheet), "")
	assert.Regexp(t, `(?s)--paper:.*@media print`, plain.Body.String())
	assert.Contains(t, plain.Header().Get("Content-Type"), "text/css")

	unzipped, err := gzip.NewReader(get(t, static.URL(static.Stylesheet), "gzip, br").Body)
	require.NoError(t, err)
	content, err := io.ReadAll(unzipped)
	require.NoError(t, err)
	assert.Equal(t, plain.Body.String(), string(content))
}

func TestOnlyTheCurrentVersionIsKept(t *testing.T) {
	assert.Contains(t, get(t, static.URL("js/copy.js"), "").Header().Get("Cache-Control"), "immutable")
	assert.Equal(t, "no-cache", get(t, static.Prefix+"older/js/copy.js", "").Header().Get("Cache-Control"))
	assert.Equal(t, http.StatusNotFound, get(t, static.URL("js/absent.js"), "").Code)
}
