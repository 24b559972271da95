package members

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/audit/images"
	"auditorium/internal/backup"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies"
)

// Export writes a zip of everything that is the actor's: a JSON file for each kind of record, and their images.
func (s *Departures) Export(ctx context.Context, actor models.Actor, out io.Writer) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	// Read before anything is written, so that a slow download holds no connection to the database.
	files := map[string][]database.Row{}
	var pictures []models.Image
	err := s.DB.Snapshot(ctx, func(tx *database.Tx) (err error) {
		for _, table := range models.Holdings() {
			if !table.Export {
				continue
			}
			rows, err := exportRows(tx, table, actor.ID)
			if err != nil {
				return err
			}
			files[table.Name] = append(files[table.Name], rows...)
		}
		pictures, err = images.Owned(tx, actor.ID)
		return err
	})
	if err != nil {
		return err
	}
	archive := zip.NewWriter(out)
	if err := writeRecords(ctx, archive, files); err != nil {
		return err
	}
	for _, picture := range pictures {
		key := images.Key(picture, images.Full)
		if err := backup.CopyFile(ctx, archive, "images/"+string(key), s.Images.Store, key); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return archive.Close()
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
	if table.Withheld != "" {
		condition = gorm.Expr("? AND NOT ("+table.Withheld+")", condition)
	}
	columns, err := database.ColumnTypes(tx, table.Name)
	if _, moderated := columns["moderation"]; moderated {
		condition = gorm.Expr("? AND moderation <> ?", condition, models.ModerationQuarantined)
	}
	return condition, err
}

func exportRows(tx *database.Tx, table models.Table, member models.ID) (rows []database.Row, err error) {
	condition, err := exportable(tx, table, member)
	if err != nil {
		return nil, err
	}
	err = database.EachRow(tx.Table(table.Name).Where(condition), func(row database.Row) error {
		for _, column := range table.Secret {
			delete(row, column)
		}
		for column, value := range row {
			// Lists and evidence are stored as JSON, and read better nested than quoted.
			if text, ok := value.(string); ok && (strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")) && json.Valid([]byte(text)) {
				row[column] = json.RawMessage(text)
			}
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

func writeRecords(ctx context.Context, archive *zip.Writer, files map[string][]database.Row) error {
	readme, err := archive.Create("README.txt")
	if err != nil {
		return err
	}
	if _, err := io.WriteString(readme, i18n.T(ctx, "data.export.readme")+"\n"); err != nil {
		return err
	}
	for _, table := range models.Tables() {
		if len(files[table.Name]) == 0 {
			continue
		}
		entry, err := archive.Create(cmp.Or(table.ExportAs, table.Name) + ".json")
		if err != nil {
			return err
		}
		encoder := json.NewEncoder(entry)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(files[table.Name]); err != nil {
			return err
		}
	}
	return nil
}
