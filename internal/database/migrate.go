package database

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"strings"

	"github.com/pressly/goose/v3"
)

// Migrations are written once, in PostgreSQL's types. One that must differ is a pair, NAME.sqlite.sql and NAME.postgres.sql.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

// Keys of PostgreSQL's advisory locks.
const (
	migrationLock = 1
	writeLock     = 2
)

// WhileMigrating runs change while no other process is changing the schema.
func (db *DB) WhileMigrating(ctx context.Context, change func() error) error {
	if db.Dialect == SQLite {
		return change() // Each migration is an immediate transaction, which SQLite runs alone.
	}
	holder, err := db.reader.sql.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if _, err = holder.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", migrationLock); err == nil {
		err = change()
	}
	return errors.Join(err, holder.Rollback())
}

func (db *DB) migrate(ctx context.Context) error {
	migrations, err := db.migrations()
	if err != nil {
		return err
	}
	dialect := map[Dialect]goose.Dialect{SQLite: goose.DialectSQLite3, Postgres: goose.DialectPostgres}[db.Dialect]
	provider, err := goose.NewProvider(dialect, db.writer.sql, nil,
		goose.WithGoMigrations(migrations...), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	return db.WhileMigrating(ctx, func() error {
		stored, known, err := provider.GetVersions(ctx)
		if err != nil {
			return err
		}
		if stored > known {
			return fmt.Errorf("its schema is version %d and this program knows only %d; run a newer Auditorium", stored, known)
		}
		_, err = provider.Up(ctx)
		return err
	})
}

func (db *DB) migrations() ([]*goose.Migration, error) {
	files, err := migrationFiles.ReadDir("migrations")
	if err != nil {
		return nil, err
	}
	var migrations []*goose.Migration
	for _, file := range files {
		_, only, _ := strings.Cut(strings.TrimSuffix(file.Name(), ".sql"), ".")
		if only != "" && Dialect(only) != db.Dialect {
			continue
		}
		version, err := goose.NumericComponent(file.Name())
		if err != nil {
			return nil, err
		}
		content, err := migrationFiles.ReadFile("migrations/" + file.Name())
		if err != nil {
			return nil, err
		}
		statements := string(content)
		if db.Dialect == SQLite {
			statements = strings.NewReplacer("TIMESTAMPTZ", "TIMESTAMP", "BYTEA", "BLOB").Replace(statements)
		}
		up := &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, statements)
			return err
		}}
		migrations = append(migrations, goose.NewGoMigration(version, up, nil))
	}
	return migrations, nil
}
