package database

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"math"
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

// Latest asks Migrate for every migration.
const Latest = math.MaxInt64

// Migrate brings the schema up to a version. A SQLite database that holds records is copied first.
func (db *DB) Migrate(ctx context.Context, version int64) error {
	provider, err := db.migrator()
	if err != nil {
		return err
	}
	return db.WhileMigrating(ctx, func() error {
		stored, known, err := provider.GetVersions(ctx)
		if err != nil {
			return err
		}
		if version == Latest {
			version = known
		}
		if newest := max(stored, version); newest > known {
			return fmt.Errorf("the schema is version %d and this program knows only %d; run a newer Auditorium", newest, known)
		}
		if stored >= version {
			return nil
		}
		if stored > 0 && db.Dialect == SQLite {
			if err := db.copyBeforeMigration(ctx, stored); err != nil {
				return fmt.Errorf("copy the database first: %w", err)
			}
		}
		_, err = provider.UpTo(ctx, version)
		return err
	})
}

// SchemaVersion is the number of the last migration that tx sees applied.
func SchemaVersion(tx *Tx) (int64, error) {
	return Only(Column[int64](tx.Table(goose.DefaultTablename), "max(version_id)"))
}

func (db *DB) migrator() (*goose.Provider, error) {
	migrations, err := db.migrations()
	if err != nil {
		return nil, err
	}
	dialect := map[Dialect]goose.Dialect{SQLite: goose.DialectSQLite3, Postgres: goose.DialectPostgres}[db.Dialect]
	return goose.NewProvider(dialect, db.writer.sql, nil, goose.WithGoMigrations(migrations...), goose.WithDisableGlobalRegistry(true))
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
