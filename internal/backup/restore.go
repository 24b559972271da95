package backup

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/media"
	"auditorium/internal/sealing"
	"auditorium/models"
)

const rowsPerInsert = 200

// Restore loads the archive into a database that holds no community. The rows go in as one transaction,
// so a restore that fails can be run again. The schema is left at the archive's version.
func (a *Archive) Restore(ctx context.Context, db *database.DB, store media.Store, progress Progress) error {
	if err := refuseInstance(db.Read(ctx)); err != nil {
		return err
	}
	if err := db.Migrate(ctx, a.Schema); err != nil {
		return err
	}
	if version, err := database.SchemaVersion(db.Read(ctx)); err != nil {
		return err
	} else if version != a.Schema {
		return errors.New("this database has already been opened by a newer Auditorium than made the backup; restore into a new one")
	}
	total := len(a.files) + len(a.Rows)
	for done, entry := range a.files {
		progress(done, total)
		var content bytes.Buffer
		if err := copyEntry(&content, entry); err != nil {
			return err
		}
		if err := store.Put(ctx, media.Key(strings.TrimPrefix(entry.Name, mediaFolder)), content.Bytes()); err != nil {
			return err
		}
	}
	return db.Write(ctx, func(tx *database.Tx) error {
		if err := refuseInstance(tx); err != nil {
			return err
		}
		return inAnyOrder(tx, func() error { return a.loadTables(tx, func(done int) { progress(len(a.files)+done, total) }) })
	})
}

func refuseInstance(tx *database.Tx) error {
	tables, err := database.TableNames(tx)
	if err != nil || !slices.Contains(tables, models.Instance{}.TableName()) {
		return err
	}
	setUp, err := database.Exists(tx.Model(&models.Instance{}).Where("set_up_at IS NOT NULL"))
	if setUp {
		return errors.New("there is already a community here, and a restore never overwrites one; give it an empty --data folder or --database")
	}
	return err
}

func (a *Archive) loadTables(tx *database.Tx, progress func(done int)) error {
	known, err := database.TableNames(tx)
	if err != nil {
		return err
	}
	tables := slices.Sorted(maps.Keys(a.Rows))
	for _, table := range tables {
		if !slices.Contains(known, table) {
			return fmt.Errorf("the backup has a table, %s, that its schema does not", table)
		}
		if err := tx.Exec("DELETE FROM " + table).Error; err != nil { // Migrations leave a few rows.
			return err
		}
	}
	for done, table := range tables {
		progress(done)
		if err := a.loadTable(tx, table); err != nil {
			return fmt.Errorf("table %s: %w", table, err)
		}
	}
	return nil
}

func (a *Archive) loadTable(tx *database.Tx, table string) error {
	types, err := database.ColumnTypes(tx, table)
	if err != nil {
		return err
	}
	entry, err := a.entries.Open(tableEntry(table))
	if err != nil {
		return err
	}
	defer entry.Close()
	columns := slices.Sorted(maps.Keys(types))
	insert := fmt.Sprintf(`INSERT INTO %s ("%s") VALUES `, table, strings.Join(columns, `", "`))
	placeholders := ",(" + strings.Repeat(",?", len(columns))[1:] + ")"
	for lines := json.NewDecoder(entry); lines.More(); {
		var values []any
		for rows := 0; rows < rowsPerInsert && lines.More(); rows++ {
			var row map[string]json.RawMessage
			if err := lines.Decode(&row); err != nil {
				return err
			}
			for _, column := range columns {
				value, err := decode(row[column], types[column])
				if err != nil {
					return fmt.Errorf("column %s: %w", column, err)
				}
				values = append(values, value)
			}
		}
		if err := tx.Exec(insert+strings.Repeat(placeholders, len(values)/len(columns))[1:], values...).Error; err != nil {
			return err
		}
	}
	return nil
}

// decode reads a JSON value as the column's type, by the name that either database gives it.
func decode(value json.RawMessage, columnType string) (any, error) {
	switch {
	case string(value) == "null":
		return nil, nil
	case strings.HasPrefix(columnType, "BOOL"):
		return decodeAs[bool](value)
	case strings.HasPrefix(columnType, "TIMESTAMP"):
		return decodeAs[time.Time](value)
	case strings.Contains(columnType, "INT"):
		return decodeAs[int64](value)
	case columnType == "BLOB", columnType == "BYTEA":
		content, err := decodeAs[[]byte](value)
		return sealing.Stored(content), err
	case columnType == "TEXT":
		text, err := decodeAs[string](value)
		return sealing.Stored(text), err
	}
	return decodeAs[float64](value)
}

func decodeAs[T any](encoded json.RawMessage) (value T, err error) {
	err = json.Unmarshal(encoded, &value)
	return value, err
}
