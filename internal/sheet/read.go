package sheet

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"auditorium/internal/memory"
	"auditorium/models"
)

// Limits on a sheet that is read.
const (
	MaxRows    = 5_000
	MaxColumns = 500
	// MaxBytes is for the file, and again for what a workbook holds once it is unpacked.
	MaxBytes = 32 << 20
	maxCells = (MaxRows + headingsWithin) * MaxColumns
)

const separators = ",;\t"

// Field is the input that refusals of a file name.
const Field = "file"

// Grid is the rows of a sheet that have something in them.
type Grid struct {
	Rows []Row
	// Tab names the worksheet that was read, if the workbook has others.
	Tab string
	// Since1904 is true of a workbook that counts its days as old Macs did.
	Since1904 bool
	// Legacy is true of text that was not Unicode, and was read as Windows-1252.
	Legacy bool

	bytes int
}

// Row is one row of a Grid.
type Row struct {
	// Number is the one that a spreadsheet shows beside it.
	Number int
	// Cells has no blanks at its end.
	Cells []string
	// Fields counts the separated values of a line of text, blanks included. It is zero in a workbook.
	Fields int
}

// At is the cell in a column, counted from zero.
func (r Row) At(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Read takes an XLSX workbook, or text separated by commas, semicolons or tabs. The request keeps its share of memory for the Grid.
func Read(ctx context.Context, file []byte) (grid Grid, err error) {
	switch {
	case len(file) > MaxBytes:
		return grid, TooLarge()
	case bytes.HasPrefix(file, []byte("PK\x03\x04")):
		grid, err = readWorkbook(ctx, file)
	case bytes.HasPrefix(file, []byte("\xD0\xCF\x11\xE0")):
		return grid, refusal(models.Msg("sheet.error.old_or_locked"))
	default:
		grid, err = readText(ctx, file)
	}
	if err == nil && len(grid.Rows) < 2 {
		err = refusal(models.Msg("sheet.error.no_rows"))
	}
	return grid, err
}

// TooLarge is the refusal of a sheet past MaxBytes.
func TooLarge() error {
	return models.TooLarge(models.Msg("sheet.error.too_large").Int("limit", MaxBytes>>20))
}

func tooManyRows() error {
	return refusal(models.Msg("sheet.error.too_many_rows").Int("limit", MaxRows))
}

func tooManyColumns() error {
	return refusal(models.Msg("sheet.error.too_many_columns").Int("limit", MaxColumns))
}

func refusal(m models.Message) error { return models.Invalid(Field, m) }

func (g *Grid) add(row Row, cells []string) error {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	switch {
	case len(cells) == 0:
		return nil
	case len(cells) > MaxColumns:
		return tooManyColumns()
	case len(g.Rows) == MaxRows+headingsWithin:
		return tooManyRows()
	}
	row.Cells = make([]string, len(cells))
	for i, cell := range cells {
		if g.bytes += len(cell); g.bytes > MaxBytes {
			return TooLarge()
		}
		row.Cells[i] = norm.NFC.String(strings.TrimSpace(lineEnds.Replace(cell)))
	}
	g.Rows = append(g.Rows, row)
	return nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "")

// admit holds the memory that it takes to read so many bytes of text or XML into so many cells.
func admit(ctx context.Context, size, cells int) error {
	return memory.Hold(ctx, min(12*int64(size)+64*int64(cells), memory.Total))
}

func readText(ctx context.Context, file []byte) (Grid, error) {
	cells := 0
	for _, separator := range separators {
		cells = max(cells, bytes.Count(file, []byte{byte(separator)}))
	}
	if cells > maxCells {
		return Grid{}, tooManyColumns()
	}
	if err := admit(ctx, len(file), cells); err != nil {
		return Grid{}, err
	}
	// Excel's plain "CSV" is in the code page of Windows.
	var unmarked transform.Transformer = transform.Nop
	if !utf8.Valid(file) {
		unmarked = charmap.Windows1252.NewDecoder()
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unmarked), file)
	if err != nil || !utf8.Valid(decoded) || bytes.Count(decoded, []byte{0})*1000 > len(decoded)+10_000 {
		return Grid{}, refusal(models.Msg("sheet.error.not_a_sheet"))
	}
	grid := Grid{Legacy: !utf8.Valid(file) && file[0] < 0xFE}
	text := lineEnds.Replace(string(decoded))
	separator := separatorOf(text)
	if len(text) > 6 && strings.EqualFold(text[:4], "sep=") && text[5] == '\n' && strings.Contains(separators, text[4:5]) {
		separator, text = rune(text[4]), text[6:]
	}
	records, lastLine := newReader(text, separator), 0
	for number := 1; ; number++ {
		cells, err := records.Read()
		if errors.Is(err, io.EOF) {
			return grid, nil
		} else if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			// To read on would join rows, and put one person's name into another's story.
			return grid, refusal(models.Msg("sheet.error.quotes").Int("line", broken.StartLine))
		} else if err != nil {
			return grid, refusal(models.Msg("sheet.error.not_a_sheet"))
		}
		first, _ := records.FieldPos(0)
		number += first - lastLine - 1 // The reader passes over empty lines, which a spreadsheet counts.
		lastLine, _ = records.FieldPos(len(cells) - 1)
		lastLine += strings.Count(cells[len(cells)-1], "\n")
		if err := grid.add(Row{Number: number, Fields: len(cells)}, cells); err != nil {
			return grid, err
		}
	}
}

func newReader(text string, separator rune) *csv.Reader {
	records := csv.NewReader(strings.NewReader(text))
	records.Comma, records.FieldsPerRecord, records.TrimLeadingSpace = separator, -1, separator != '\t'
	return records
}

// separatorOf is the one that cuts the most of the first rows into the same number of cells.
func separatorOf(text string) rune {
	const sample = 64 << 10
	agreement := func(separator rune) (best int) {
		records, widths := newReader(text[:min(len(text), sample)], separator), map[int]int{}
		for cells, err := records.Read(); err == nil; cells, err = records.Read() {
			if width := len(cells); width > 1 {
				widths[width]++
				best = max(best, widths[width]*sample+width)
			}
		}
		return best
	}
	return slices.MaxFunc([]rune(separators), func(a, b rune) int { return agreement(a) - agreement(b) })
}
