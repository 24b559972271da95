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

// Limits on one blocklist. The number of rows is Mastodon's.
const (
	MaxBlocklistBytes = 4 << 20
	MaxBlocklistRows  = 20_000
)

// BlocklistType is the media type of an exported blocklist.
const BlocklistType = "text/csv; charset=utf-8"

// BlocklistField is the input that refusals of a blocklist name.
const BlocklistField = "blocklist"

// Block is one row of a blocklist.
type Block struct {
	Domain, Reason string
}

// Skipped is a row of a blocklist that blocks nothing.
type Skipped struct {
	Line  int        `json:"line"`
	Value string     `json:"value"`
	Why   SkipReason `json:"why" enum:"not_suspended,not_a_domain,obfuscated,own_domain,decided_by_vote"`
}

// SkipReason is why a row was skipped.
type SkipReason string

// The reasons.
const (
	// NotSuspended is a row that only silences a server, or does less. Here there is nothing short of a block.
	NotSuspended  SkipReason = "not_suspended"
	NotADomain    SkipReason = "not_a_domain"
	Obfuscated    SkipReason = "obfuscated"
	OwnDomain     SkipReason = "own_domain"
	DecidedByVote SkipReason = "decided_by_vote"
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

type listedBlock struct {
	Block
	line int
}

// readBlocklist reads Mastodon's CSV as it comes from Mastodon or back from a spreadsheet, or a plain list of domains.
func readBlocklist(file io.Reader) (blocks []listedBlock, skipped []Skipped, err error) {
	text, err := readText(file)
	if err != nil {
		return nil, nil, err
	}
	at, rows, err := readTable(text)
	if err != nil {
		return nil, nil, err
	}
	if len(rows) > MaxBlocklistRows {
		return nil, nil, models.Invalid(BlocklistField, models.Msg("blocklist.too_many_rows").Int("limit", MaxBlocklistRows))
	}
	for _, r := range rows {
		value, severity := r.cell(at.domain), strings.ToLower(r.cell(at.severity))
		domain := ParseDomain(value)
		skip := Skipped{Line: r.line, Value: value}
		switch {
		case strings.HasPrefix(value, "#"):
		case domain == "" && strings.Contains(value, "*"):
			skip.Why = Obfuscated
		case !strings.Contains(domain, "."):
			skip.Why = NotADomain
		case slices.Contains([]string{"silence", "limit", "noop", "none"}, severity):
			skip.Why = NotSuspended
		case severity != "" && severity != "suspend":
			return nil, nil, models.Invalid(BlocklistField, models.Msg("blocklist.bad_severity", "value", severity).Int("line", r.line))
		default:
			blocks = append(blocks, listedBlock{Block{Domain: domain, Reason: fromCell(r.cell(at.comment))}, r.line})
		}
		if skip.Why != "" {
			skipped = append(skipped, skip)
		}
	}
	if len(blocks) == 0 && !slices.ContainsFunc(skipped, func(s Skipped) bool { return s.Why != NotADomain }) {
		return nil, nil, models.Invalid(BlocklistField, models.Msg("blocklist.no_domains"))
	}
	return blocks, skipped, nil
}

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
	return columns{domain: find("domain"), severity: find("severity"), comment: find("public_comment", "comment")}
}

// writeBlocklist writes what Mastodon's own export would.
func writeBlocklist(w io.Writer, blocks []Block) error {
	rows := [][]string{{"#domain", "#severity", "#reject_media", "#reject_reports", "#public_comment", "#obfuscate"}}
	for _, block := range blocks {
		rows = append(rows, []string{block.Domain, "suspend", "true", "true", toCell(block.Reason), "false"})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// toCell keeps a spreadsheet from taking text for a formula, and fromCell undoes that.
func toCell(text string) string {
	if strings.IndexAny(text, "=+-@\t") == 0 {
		return "'" + text
	}
	return text
}

func fromCell(cell string) string {
	if text := strings.TrimPrefix(cell, "'"); toCell(text) == cell {
		return text
	}
	return cell
}
