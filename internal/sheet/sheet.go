// Package sheet reads CSV and XLSX as spreadsheets and survey tools save them. It writes CSV that a spreadsheet opens as it
// was meant: in UTF-8, and with no text taken for a formula.
package sheet

import (
	"encoding/csv"
	"io"
	"strings"
	"unicode"
)

// MediaType is the Content-Type of a sheet.
const MediaType = "text/csv; charset=utf-8"

// byteOrderMark is how Excel knows that a file is UTF-8.
const byteOrderMark = "\uFEFF"

// Writer writes one sheet. Nothing reaches the destination before the first Row.
type Writer struct {
	out     io.Writer
	rows    *csv.Writer
	started bool
}

// NewWriter starts a sheet, which Flush ends.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out, rows: csv.NewWriter(out)} }

// Row adds a row of text.
func (w *Writer) Row(texts ...string) error {
	if !w.started {
		w.started = true
		if _, err := io.WriteString(w.out, byteOrderMark); err != nil {
			return err
		}
	}
	cells := make([]string, len(texts))
	for i, text := range texts {
		cells[i] = Cell(text)
	}
	return w.rows.Write(cells)
}

// Flush writes the rows that are still held.
func (w *Writer) Flush() error {
	w.rows.Flush()
	return w.rows.Error()
}

// Cell puts an apostrophe before text that a spreadsheet would run as a formula.
func Cell(text string) string {
	if strings.IndexAny(text, "\t\r\n") == 0 || strings.IndexAny(strings.TrimLeftFunc(text, unicode.IsSpace), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
