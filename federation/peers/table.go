package peers

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"auditorium/models"
)

type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// columns are the places of the fields that matter, or -1.
type columns struct{ domain, severity, comment int }

// readText takes UTF-8, UTF-16 with its mark, and what Excel on Windows calls CSV.
func readText(file io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxBlocklistBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > MaxBlocklistBytes {
		return "", models.TooLarge(models.Msg("blocklist.too_large").Int("megabytes", MaxBlocklistBytes>>20))
	}
	fallback := unicode.UTF8.NewDecoder()
	if !utf8.Valid(data) {
		fallback = charmap.Windows1252.NewDecoder()
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(fallback), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", models.Invalid(BlocklistField, models.Msg("blocklist.not_text"))
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), nil
}

// readTable finds the separator under which some row is a header, and returns the rows below that.
// With no header, the columns are taken to be in Mastodon's order.
func readTable(text string) (columns, []row, error) {
	var widest []row
	for _, separator := range ",;\t|" {
		rows, err := readRows(text, separator)
		if err != nil {
			return columns{}, nil, err
		}
		for i, r := range rows {
			if at := header(r); at.domain >= 0 {
				return at, slices.DeleteFunc(rows[i+1:], func(r row) bool { return header(r).domain >= 0 }), nil
			}
		}
		if len(widest) == 0 || len(rows) > 0 && len(rows[len(rows)-1].cells) > len(widest[len(widest)-1].cells) {
			widest = rows
		}
	}
	return columns{domain: 0, severity: 1, comment: 4}, widest, nil
}

func readRows(text string, separator rune) ([]row, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	var rows []row
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if line, _ := reader.FieldPos(0); strings.Join(cells, "") != "" {
			rows = append(rows, row{line, cells})
		}
	}
}

func header(r row) columns {
	find := func(names ...string) int {
		return slices.IndexFunc(r.cells, func(cell string) bool {
			return slices.Contains(names, strings.ReplaceAll(strings.ToLower(strings.TrimLeft(cell, "# ")), " ", "_"))
		})
	}
	at := columns{domain: find("domain"), severity: find("severity"), comment: find("public_comment", "comment")}
	// A row that names a server is no header, whatever its comment says.
	if at.domain >= 0 && slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Contains(ParseDomain(cell), ".") }) {
		at.domain = -1
	}
	return at
}
