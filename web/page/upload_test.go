package page_test

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/web/page"
)

func TestUpload(t *testing.T) {
	s := newSite(t)
	s.Upload("/note", 4096, func(r *page.Request) error {
		var sizes []int64
		for file, err := range r.Files() {
			if err != nil {
				return err
			}
			size, err := io.Copy(io.Discard, file)
			if err != nil {
				return err
			}
			sizes = append(sizes, size)
		}
		return r.Echo().String(http.StatusOK, fmt.Sprint(sizes, r.Form("last")))
	}, showNote)
	encode := func(sizes ...int) []byte {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		require.NoError(t, form.SetBoundary("b"))
		for name, values := range s.fill("/note", "my words") {
			require.NoError(t, form.WriteField(name, values[0]))
		}
		for _, size := range sizes {
			file, err := form.CreateFormFile("file", "a.txt")
			require.NoError(t, err)
			fmt.Fprint(file, strings.Repeat("a", size))
		}
		require.NoError(t, form.WriteField("last", "field"))
		require.NoError(t, form.Close())
		return body.Bytes()
	}
	post := func(body io.Reader) answer {
		return s.send(http.MethodPost, "/note", body, "Content-Type", "multipart/form-data; boundary=b")
	}

	assert.Equal(t, http.StatusUnauthorized, post(bytes.NewReader(encode(1))).status)
	s.get("/as/ada")
	assert.Equal(t, "[3 500]field", post(bytes.NewReader(encode(3, 500))).body)
	assert.Equal(t, "[]field", post(bytes.NewReader(encode())).body, "a form with no file")

	whole, large := encode(500), encode(5000)
	for name, c := range map[string]struct {
		body   io.Reader
		status int
	}{
		"declared too large": {bytes.NewReader(large), http.StatusRequestEntityTooLarge},
		"found too large":    {io.MultiReader(bytes.NewReader(large)), http.StatusRequestEntityTooLarge},
		"cut short":          {bytes.NewReader(whole[:len(whole)-300]), http.StatusUnprocessableEntity},
	} {
		got := post(c.body)
		assert.Equal(t, c.status, got.status, name)
		assert.Contains(t, got.body, "my words", name)
	}

	s.get("/as/ben")
	assert.Equal(t, http.StatusForbidden, post(bytes.NewReader(whole)).status, "another login's token")
}
