package peers

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"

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

type listedBlock struct {
	Block
	line int
}

// swallowedRow finds the next row inside a cell whose quotation mark was never closed.
var swallowedRow = regexp.MustCompile(`(?i)\n"?\S+\.\S+[,;\t|] *"?(suspend|silence|noop)\b`)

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
		case slices.ContainsFunc(r.cells, swallowedRow.MatchString):
			return nil, nil, models.Invalid(BlocklistField, models.Msg("blocklist.open_quote").Int("line", r.line))
		case strings.HasPrefix(value, "#"), strings.HasPrefix(value, "```"):
		case domain == "" && strings.Contains(value, "*"):
			skip.Why = Obfuscated
		case !strings.Contains(domain, ".") || isTopLevel(domain):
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
