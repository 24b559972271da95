package database

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"gorm.io/gorm"
)

// Row is a row of any table. Its values are nil, bool, int64, float64, string, []byte or time.Time on both databases.
type Row map[string]any

// Size is roughly how many bytes the row takes.
func (r Row) Size() (bytes int) {
	const perColumn = 64
	for _, value := range r {
		text, _ := value.(string)
		data, _ := value.([]byte)
		bytes += perColumn + len(text) + len(data)
	}
	return bytes
}

// Snapshot runs read on the database as it stood at one moment, without holding up writers.
func (db *DB) Snapshot(ctx context.Context, read func(tx *Tx) error) error {
	options := &sql.TxOptions{ReadOnly: true}
	if db.Dialect == Postgres {
		options.Isolation = sql.LevelRepeatableRead
	}
	return db.reader.orm.WithContext(ctx).Transaction(func(orm *gorm.DB) error { return read(db.stamp(ctx, orm)) }, options)
}

// TableNames lists every table, those of the job queue and the search index too.
func TableNames(tx *Tx) ([]string, error) {
	if tx.Dialect == SQLite {
		return Column[string](tx.Table("sqlite_schema").Where("type = 'table' AND name NOT LIKE 'sqlite_%'"), "name")
	}
	return Column[string](tx.Table("pg_tables").Where("schemaname = current_schema()"), "tablename")
}

// ColumnTypes maps each column of a table to the name that this database gives its type.
func ColumnTypes(tx *Tx, table string) (map[string]string, error) {
	rows, err := tx.Table(table).Where("1 = 0").Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	types := make(map[string]string, len(columns))
	for _, column := range columns {
		types[column.Name()] = column.DatabaseTypeName()
	}
	return types, errors.Join(err, rows.Err())
}

// EachRow streams the query's rows.
func EachRow(query *gorm.DB, visit func(Row) error) error {
	rows, err := query.Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		row := make(Row, len(columns))
		for i, column := range columns {
			row[column.Name()] = portable(values[i], column)
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	return rows.Err()
}

func portable(value any, column *sql.ColumnType) any {
	switch v := value.(type) {
	case int64:
		if column.DatabaseTypeName() == "BOOLEAN" { // SQLite keeps them as numbers.
			return v != 0
		}
	case []byte:
		if column.DatabaseTypeName() == "TEXT" {
			return string(v)
		}
	case time.Time:
		return v.UTC()
	}
	return value
}
