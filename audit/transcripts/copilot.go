package transcripts

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"auditorium/models"
)

// copilotColumns describes the table from Microsoft's privacy dashboard, which a spreadsheet may have saved again.
type copilotColumns struct {
	// skip is the bytes up to the end of the header.
	skip                         int
	separator                    rune
	count                        int
	title, time, author, message int
}

const separators = ",;\t|"

// copilotHeader looks for the header among the first lines, as a title may stand above it.
func copilotHeader(head []byte) (copilotColumns, bool) {
	const linesTried = 10
	skip, lines := 0, bytes.SplitAfterN(head, []byte("\n"), linesTried+1)
	for _, text := range lines[:min(len(lines), linesTried)] {
		skip += len(text)
		for _, separator := range separators {
			names := strings.Split(strings.ToLower(start(string(text))), string(separator))
			column := func(either ...string) int {
				return slices.IndexFunc(names, func(name string) bool { return slices.Contains(either, strings.Trim(name, "\" \r\n\u00A0")) })
			}
			found := copilotColumns{
				skip: skip, separator: separator, count: len(names), title: column("conversation", "chatname"),
				time: column("time", "createdat"), author: column("author"), message: column("message", "messagecontent"),
			}
			if min(found.title, found.time, found.author, found.message) >= 0 {
				return found, true
			}
		}
	}
	return copilotColumns{}, false
}

// isTable tells some other table from prose: short headings with no space after the separator, and rows to match.
func isTable(head []byte) bool {
	const leastColumns, longestHeading, rowsTried = 3, 30, 3
	return strings.ContainsFunc(",;\t", func(separator rune) bool {
		rows := csv.NewReader(bytes.NewReader(head))
		rows.Comma = separator
		headings, err := rows.Read()
		if err != nil || len(headings) < leastColumns || slices.ContainsFunc(headings, func(name string) bool {
			return len(name) > longestHeading || strings.HasPrefix(name, " ") || strings.ContainsAny(name, ":：")
		}) {
			return false
		}
		for row := range rowsTried {
			if _, err := rows.Read(); err != nil {
				return row > 0 && errors.Is(err, io.EOF)
			}
		}
		return true
	})
}

// returnsAsLineEnds reads a table that Excel saved on a Mac, where lines end in a carriage return alone.
type returnsAsLineEnds struct{ io.Reader }

func (r returnsAsLineEnds) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	return n, err
}

// copilotTable gathers rows by their conversation's title, which is all that the table has to group them by.
type copilotTable struct {
	titles  []string
	rows    map[string][]Turn
	bytes   int
	guessed bool
}

func (r *reading) copilot(in io.Reader, columns copilotColumns) error {
	if _, err := io.CopyN(io.Discard, in, int64(columns.skip)); err != nil {
		return err
	}
	limited := &io.LimitedReader{R: in}
	rows := csv.NewReader(limited)
	rows.Comma, rows.FieldsPerRecord = columns.separator, -1
	rows.TrimLeadingSpace = columns.separator != '\t'
	table := copilotTable{rows: map[string][]Turn{}}
	for {
		limited.N = maxPasteBytes
		row, err := rows.Read()
		_, malformed := errors.AsType[*csv.ParseError](err)
		switch {
		case limited.N <= 0:
			return cmp.Or(r.flushCopilot(&table), error(ReasonTooLarge))
		case errors.Is(err, io.EOF):
			return r.flushCopilot(&table)
		case err != nil && !malformed:
			return cmp.Or(r.flushCopilot(&table), err)
		case malformed || !table.add(row, columns):
			r.skip(ReasonBadRow, table.markGap())
		}
		if table.bytes > maxActivityBytes {
			if err := r.flushCopilot(&table); err != nil {
				return err
			}
		}
	}
}

// add reports whether the row fits the header. One with more cells has lost its quotes, and its message would be cut.
func (t *copilotTable) add(row []string, columns copilotColumns) bool {
	if isBlank(strings.Join(row, "")) {
		return true
	}
	if len(row) <= max(columns.title, columns.time, columns.author, columns.message) || !isBlank(strings.Join(row[min(columns.count, len(row)):], "")) {
		return false
	}
	cell := func(column int) string {
		text, guessed := repaired([]byte(row[column]))
		t.guessed = t.guessed || guessed
		return strings.TrimSpace(string(text))
	}
	if strings.EqualFold(cell(columns.author), "author") { // The header again, in files that were joined.
		return true
	}
	var sent moment
	if sent.read(cell(columns.time)); sent.Year() <= 1970 { // A spreadsheet's count of days is no Unix time.
		sent = moment{}
	}
	role, spoken := speakerNamed(cell(columns.author))
	title, turn := norm.NFC.String(cell(columns.title)), Turn{Role: role, Text: cell(columns.message), Time: sent.Time}
	if !spoken {
		turn.Role, turn.Text = models.SpeakerAssistant, ""
		turn.mark(omitted(models.OmittedUnknown, cell(columns.author)))
	}
	if t.rows[title] == nil {
		t.titles = append(t.titles, title)
	}
	t.rows[title], t.bytes = append(t.rows[title], turn), t.bytes+len(title)+len(turn.Text)+exchangeOverhead
	return true
}

// markGap marks a bad row in the conversation that began last, which it most likely belongs to, and gives its title.
func (t *copilotTable) markGap() string {
	if len(t.titles) == 0 {
		return ""
	}
	title := t.titles[len(t.titles)-1]
	t.rows[title][len(t.rows[title])-1].mark(omitted(models.OmittedDamaged, ""))
	return title
}

func (r *reading) flushCopilot(table *copilotTable) error {
	gathered := *table
	*table = copilotTable{rows: map[string][]Turn{}}
	for _, title := range gathered.titles {
		c := Conversation{Title: title, System: "Copilot"}
		if title == "" {
			c.warn(Ungrouped)
		}
		if gathered.guessed {
			c.warn(GuessedEncoding)
		}
		for _, turn := range oldestFirst(gathered.rows[title]) {
			c.say(turn)
		}
		if err := r.emit(c); err != nil {
			return err
		}
	}
	return nil
}

// oldestFirst undoes the table's order, which is newest first unless someone has sorted it. A reply has the same time as its prompt.
func oldestFirst(turns []Turn) []Turn {
	first, last := turns[0], turns[len(turns)-1]
	timed := !slices.ContainsFunc(turns, func(turn Turn) bool { return turn.Time.IsZero() })
	if order := first.Time.Compare(last.Time); timed && order > 0 || (!timed || order == 0) && (first.Role != models.SpeakerUser || last.Role == models.SpeakerUser) {
		slices.Reverse(turns)
	}
	if !timed {
		return turns
	}
	slices.SortStableFunc(turns, func(a, b Turn) int { return a.Time.Compare(b.Time) })
	for i := 0; i+1 < len(turns); i++ {
		alone := (i == 0 || !turns[i-1].Time.Equal(turns[i].Time)) && (i+2 == len(turns) || !turns[i+2].Time.Equal(turns[i].Time))
		if alone && turns[i].Time.Equal(turns[i+1].Time) && turns[i].Role == models.SpeakerAssistant && turns[i+1].Role == models.SpeakerUser {
			turns[i], turns[i+1] = turns[i+1], turns[i]
		}
	}
	return turns
}
