package edge

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
)

// answer is what a route wrote, kept whole. It never changes once it has been recorded.
type answer struct {
	status         int
	header         http.Header
	plain, gzipped []byte
	made           time.Time
	// shareable is false of a refusal, and of a page that was made for one browser.
	shareable bool
}

// record runs the route for a client that has no copy and takes no compression.
func record(e echo.Context, route echo.HandlerFunc, now time.Time) *answer {
	request, response := e.Request(), e.Response()
	plain := request.Clone(request.Context())
	for _, name := range []string{"Accept-Encoding", "If-None-Match", "If-Modified-Since"} {
		plain.Header.Del(name)
	}
	written := &recorder{header: http.Header{}, status: http.StatusOK}
	e.SetRequest(plain)
	e.SetResponse(echo.NewResponse(written, e.Echo()))
	defer e.SetRequest(request)
	defer e.SetResponse(response)
	if err := route(e); err != nil {
		e.Error(err)
	}

	a := &answer{status: written.status, header: written.header, plain: written.Bytes(), made: now}
	a.shareable = a.status == http.StatusOK && len(a.plain) > 0 && a.header.Get("Set-Cookie") == "" && a.header.Get("Cache-Control") == "no-cache"
	if a.shareable {
		a.gzipped = Gzip(a.plain)
		a.header.Set("ETag", fmt.Sprintf(`W/"%.16x"`, sha256.Sum256(a.plain)))
		if !slices.Contains(a.header.Values("Vary"), "Accept-Encoding") {
			a.header.Add("Vary", "Accept-Encoding")
		}
	}
	return a
}

func (a *answer) size() int {
	const headers = 2 << 10
	return cap(a.plain) + cap(a.gzipped) + headers
}

func (a *answer) send(e echo.Context) error {
	response, body := e.Response(), a.plain
	maps.Copy(response.Header(), a.header)
	if a.shareable {
		if strings.Contains(e.Request().Header.Get("If-None-Match"), strings.TrimPrefix(a.header.Get("ETag"), "W/")) {
			return e.NoContent(http.StatusNotModified)
		}
		if AcceptsGzip(e.Request()) {
			body = a.gzipped
			response.Header().Set("Content-Encoding", "gzip")
		}
	}
	response.Header().Set("Content-Length", strconv.Itoa(len(body)))
	response.WriteHeader(a.status)
	_, err := response.Write(body)
	return err
}

type recorder struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }
