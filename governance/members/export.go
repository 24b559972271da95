package members

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/audit/images"
	"auditorium/internal/backup"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/memory"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

const (
	// exportPage is how many bytes of rows are read at once. A slow download holds those, and no connection to the database.
	exportPage = 1 << 20
	// exportCost has room for the largest row as it is read, indented and compressed.
	exportCost = 32 << 20
)

// MayExport is the refusal that Export would give, for a caller that must know before it begins to answer.
func (*Departures) MayExport(ctx context.Context, actor models.Actor) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	if actor.Lock == models.LockShut {
		return sealing.Shut()
	}
	return memory.Hold(ctx, exportCost)
}

// Export writes a zip of everything that is the actor's: a JSON file for each kind of record, and their images.
// It streams, so what the member changes meanwhile may be in it or not.
func (s *Departures) Export(ctx context.Context, actor models.Actor, out io.Writer) error {
	if err := s.MayExport(ctx, actor); err != nil {
		return err
	}
	archive := zip.NewWriter(out)
	readme, err := archive.Create("README.txt")
	if err != nil {
		return err
	}
	if _, err := io.WriteString(readme, i18n.T(ctx, "data.export.readme")+"\n"); err != nil {
		return err
	}
	tx := s.DB.Read(ctx)
	for _, table := range models.Tables() {
		file := &listFile{archive: archive, name: cmp.Or(table.ExportAs, table.Name) + ".json"}
		for part := &table; part != nil; part = part.Second {
			if err := exportRows(tx, *part, actor.ID, file.add); err != nil {
				return err
			}
		}
		if err := file.end(); err != nil {
			return err
		}
	}
	if err := s.exportImages(tx, actor.ID, archive); err != nil {
		return err
	}
	// An erasure meanwhile has left it incomplete.
	if err := database.CheckActor(tx); models.IsKind(err, models.KindUnauthenticated) {
		return err
	}
	return archive.Close()
}

func (s *Departures) exportImages(tx *database.Tx, member models.ID, archive *zip.Writer) error {
	pictures, err := images.Owned(tx, member)
	if err != nil {
		return err
	}
	shut, _ := sealing.KeyringOf(tx.Context()).Shut()
	for _, picture := range pictures {
		file, err := s.Images.Content(tx.Context(), picture, images.Full)
		if errors.Is(err, fs.ErrNotExist) || len(shut) > 0 && models.IsKind(err, models.KindLocked) {
			continue
		} else if err != nil {
			return err
		}
		if err := backup.AddFile(archive, "images/"+string(images.Key(picture, images.Full)), file); err != nil {
			return err
		}
	}
	return nil
}

// exportable is owned, less what is quarantined or belongs to something that is: that is served to nobody, not even its author.
func exportable(tx *database.Tx, table models.Table, member models.ID) (clause.Expr, error) {
	condition := owned(table, member)
	if table.Owner == "" {
		ofParent, err := exportable(tx, parentOf(table), member)
		if err != nil {
			return condition, err
		}
		condition = underParent(table, ofParent)
	}
	columns, err := database.ColumnTypes(tx, table.Name)
	return servable(table, columns, condition), err
}

func servable(table models.Table, columns map[string]string, condition clause.Expr) clause.Expr {
	if table.Withheld != "" {
		condition = gorm.Expr("? AND NOT ("+table.Withheld+")", condition)
	}
	if _, moderated := columns["moderation"]; moderated {
		condition = gorm.Expr("? AND moderation <> ?", condition, models.ModerationQuarantined)
	}
	return condition
}

// exportRows visits a member's rows of a table, one of their records at a time: a row, or the rows under one parent.
func exportRows(tx *database.Tx, table models.Table, member models.ID, visit func(database.Row) error) error {
	if !table.Export {
		return nil
	}
	condition, err := exportable(tx, table, member)
	if err != nil {
		return err
	}
	columns, err := database.ColumnTypes(tx, table.Name)
	if err != nil {
		return err
	}
	order := slices.DeleteFunc([]string{"position", "number", "created_at", "id"}, func(name string) bool { return columns[name] == "" })
	read := func(condition clause.Expr) error {
		return eachPaged(func() *gorm.DB {
			return sealing.InReach(tx.Table(table.Name), table.Name).Where(condition).Order(strings.Join(order, ", "))
		}, func(row database.Row) error { return visit(exported(table, row)) })
	}
	key := table.ParentKey
	if table.Owner != "" {
		if key = "id"; columns[key] == "" {
			return read(condition)
		}
	}
	records := tx.Table(table.Name).Where(condition).Group(key)
	if columns["created_at"] != "" {
		records = records.Order("min(created_at)")
	}
	keys, err := database.Column[models.ID](records, key)
	for i := 0; err == nil && i < len(keys); i++ {
		err = read(servable(table, columns, gorm.Expr(key+" = ?", keys[i])))
	}
	return err
}

var errPageFull = errors.New("the page is full")

// eachPaged visits rows with no query open.
func eachPaged(query func() *gorm.DB, visit func(database.Row) error) error {
	for offset, more := 0, true; more; {
		var page []database.Row
		size := 0
		err := database.EachRow(query().Offset(offset).Limit(math.MaxInt32), func(row database.Row) error {
			if page, size = append(page, row), size+row.Size(); size >= exportPage {
				return errPageFull
			}
			return nil
		})
		if more = errors.Is(err, errPageFull); err != nil && !more {
			return err
		}
		for _, row := range page {
			if err := visit(row); err != nil {
				return err
			}
		}
		offset += len(page)
	}
	return nil
}

func exported(table models.Table, row database.Row) database.Row {
	for _, column := range table.Secret {
		delete(row, column)
	}
	for column, value := range row {
		// Lists and evidence are stored as JSON, and read better nested than quoted.
		if text, ok := value.(string); ok && (strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")) && !isDeep(text) && json.Valid([]byte(text)) {
			row[column] = json.RawMessage(text)
		}
	}
	return row
}

// listFile is a JSON list in an archive, which is there only if it has an item.
type listFile struct {
	archive *zip.Writer
	name    string
	entry   io.Writer
}

func (f *listFile) add(row database.Row) (err error) {
	item := bytes.NewBufferString(",\n  ")
	if f.entry == nil {
		item = bytes.NewBufferString("[\n  ")
		if f.entry, err = f.archive.Create(f.name); err != nil {
			return err
		}
	}
	encoder := json.NewEncoder(item)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("  ", "  ")
	if err := encoder.Encode(row); err != nil {
		return err
	}
	_, err = f.entry.Write(bytes.TrimSuffix(item.Bytes(), []byte("\n")))
	return err
}

// isDeep is true of JSON that only a member could have written, and whose indenting would take the square of its length.
func isDeep(text string) bool {
	const deepest = 16
	depth, quoted := 0, false
	for i := 0; i < len(text) && depth <= deepest; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '[' || c == '{'):
			depth++
		case !quoted && (c == ']' || c == '}'):
			depth--
		}
	}
	return depth > deepest
}

func (f *listFile) end() (err error) {
	if f.entry != nil {
		_, err = io.WriteString(f.entry, "\n]\n")
	}
	return err
}
