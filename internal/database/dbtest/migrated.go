package dbtest

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"auditorium/internal/clock"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/testenv"
)

// templates are migrated once and copied, since migrating takes longer than most tests.
var templates struct {
	sync.Mutex
	sqlite   []byte
	postgres string
}

// Migrated is a Location that has every table, and no records.
func Migrated(t testing.TB, dialect database.Dialect) database.Location {
	t.Helper()
	if dialect == database.Postgres {
		_, at := create(t, postgresTemplate(t))
		return at
	}
	at := Location(t, dialect)
	require.NoError(t, os.WriteFile(filepath.Join(at.Folder, database.SQLiteFile), sqliteTemplate(t), 0o600))
	return at
}

func migrate(t testing.TB, at database.Location) {
	db, err := database.Open(t.Context(), at, &clock.Clock{})
	require.NoError(t, err)
	queue, err := jobs.Open(t.Context(), db, slog.New(slog.DiscardHandler), nil)
	require.NoError(t, err)
	queue.Close()
	require.NoError(t, db.Close())
}

func sqliteTemplate(t testing.TB) []byte {
	templates.Lock()
	defer templates.Unlock()
	if templates.sqlite == nil {
		at := Location(t, database.SQLite)
		migrate(t, at)
		file, err := os.ReadFile(filepath.Join(at.Folder, database.SQLiteFile))
		require.NoError(t, err)
		templates.sqlite = file
	}
	return templates.sqlite
}

// postgresTemplate stays on the server for later runs, under a name that changes with the migrations.
func postgresTemplate(t testing.TB) string {
	server, ctx := testenv.PostgresURL(t), t.Context()
	templates.Lock()
	defer templates.Unlock()
	if templates.postgres != "" {
		return templates.postgres
	}
	name := "auditorium_template_" + schemaHash(t)
	conn, err := pgx.Connect(ctx, server)
	require.NoError(t, err)
	defer func() { require.NoError(t, conn.Close(ctx)) }()
	_, err = conn.Exec(ctx, "SELECT pg_advisory_lock(hashtext($1))", name) // Other packages' tests run at the same time.
	require.NoError(t, err)
	var exists bool
	require.NoError(t, conn.QueryRow(ctx, "SELECT EXISTS (SELECT 1 FROM pg_database WHERE datname = $1)", name).Scan(&exists))
	if !exists {
		draft, at := create(t, emptyTemplate)
		migrate(t, at)
		administer(t, server, "CREATE DATABASE "+name+" TEMPLATE "+draft)
	}
	templates.postgres = name
	return name
}

// schemaHash covers go.mod too, for the job queue's tables.
func schemaHash(t testing.TB) string {
	root := testenv.Root(t)
	files, err := filepath.Glob(filepath.Join(root, "internal", "database", "migrations", "*.sql"))
	require.NoError(t, err)
	hash := sha256.New()
	for _, name := range append(files, filepath.Join(root, "go.mod")) {
		content, err := os.ReadFile(name)
		require.NoError(t, err)
		hash.Write(content)
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}
