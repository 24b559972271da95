// Package static serves the stylesheet, scripts and images that are embedded in the binary.
//
// The files under css are joined, in the order of their names, into one stylesheet. All assets share one version in
// their address, so that browsers can keep them for ever and scripts can import each other by relative paths.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

// Prefix starts the address of every asset.
const Prefix = "/static/"

// Names of the assets that every page uses.
const (
	Stylesheet = "site.css"
	Icon       = "img/icon.svg"
)

//go:embed css js img
var files embed.FS

type asset struct{ plain, gzipped []byte }

type bundle struct {
	version string
	assets  map[string]asset
}

// embedded is read once and never changes. The files are part of the binary, so a failure is a build defect.
var embedded = sync.OnceValue(func() bundle {
	loaded, err := load()
	if err != nil {
		panic(err)
	}
	return loaded
})

// URL is the address of an asset, such as "js/copy.js".
func URL(name string) string { return Prefix + embedded().version + "/" + name }

// Content is an asset's bytes, which the caller must not change.
func Content(name string) []byte { return embedded().assets[name].plain }

// Serve answers a request for an address that URL made.
func Serve(w http.ResponseWriter, r *http.Request) {
	version, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, Prefix), "/")
	found, ok := embedded().assets[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Vary", "Accept-Encoding")
	// During an upgrade a page and its assets can come from different releases. That pairing must not be kept.
	header.Set("Cache-Control", "no-cache")
	if version == embedded().version {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	content := found.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		content = found.gzipped
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func load() (bundle, error) {
	contents, digest := map[string][]byte{}, sha256.New()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := files.ReadFile(name)
		digest.Write(append([]byte(name), content...))
		if path.Dir(name) == "css" {
			name = Stylesheet
		}
		contents[name] = append(contents[name], content...)
		return err
	})
	if err != nil {
		return bundle{}, err
	}
	loaded := bundle{version: hex.EncodeToString(digest.Sum(nil)[:6]), assets: map[string]asset{}}
	for name, content := range contents {
		gzipped, err := compress(content)
		if err != nil {
			return bundle{}, err
		}
		loaded.assets[name] = asset{plain: content, gzipped: gzipped}
	}
	return loaded, nil
}

func compress(content []byte) ([]byte, error) {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	if _, err := w.Write(content); err != nil {
		return nil, err
	}
	err := w.Close()
	return compressed.Bytes(), err
}
