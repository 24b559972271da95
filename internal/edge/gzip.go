package edge

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strings"
	"sync"
)

var compressors = sync.Pool{New: func() any {
	compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is a valid one.
	return compressor
}}

// AcceptsGzip reports whether the client takes a compressed answer.
func AcceptsGzip(r *http.Request) bool {
	for entry := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if coding, weight, _ := strings.Cut(entry, ";"); strings.TrimSpace(coding) == "gzip" {
			return strings.Trim(weight, " q=0.") != "" || weight == ""
		}
	}
	return false
}

// Gzip compresses a whole answer.
func Gzip(body []byte) []byte {
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	var compressed bytes.Buffer
	compressor.Reset(&compressed)
	// A buffer takes every write.
	_, _ = compressor.Write(body)
	_ = compressor.Close()
	return compressed.Bytes()
}
