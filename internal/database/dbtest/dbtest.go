// Package dbtest gives tests real, empty databases of each dialect.
package dbtest

import (
	"context"
	"net/url"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"auditorium/internal/clock"
	"auditorium/internal/database"
	"auditorium/internal/testenv"
	"auditorium/models"
)

// OnBoth runs the test once for each dialect.
func OnBoth(t *testing.T, test func(t *testing.T, dialect database.Dialect)) {
	t.Helper()
	for _, dialect := range []database.Dialect{database.SQLite, database.Postgres} {
		t.Run(string(dialect), func(t *testing.T) { test(t, dialect) })
	}
}

// Location is an empty place for an instance, which is removed when the test ends.
func Location(t testing.TB, dialect database.Dialect) database.Location {
	t.Helper()
	if dialect == database.SQLite {
		return database.Location{Folder: t.TempDir()}
	}
	_, at := create(t, emptyTemplate)
	return at
}

const emptyTemplate = "template1"

// create makes a PostgreSQL database as a copy of another.
func create(t testing.TB, template string) (name string, at database.Location) {
	t.Helper()
	server := testenv.PostgresURL(t)
	name = "auditorium_test_" + string(models.NewID())
	administer(t, server, "CREATE DATABASE "+name+" TEMPLATE "+template)
	t.Cleanup(func() { administer(t, server, "DROP DATABASE "+name+" WITH (FORCE)") })
	address, err := url.Parse(server)
	require.NoError(t, err)
	address.Path = "/" + name
	return name, database.Location{Folder: t.TempDir(), URL: address.String()}
}

// Open is an empty, migrated database.
func Open(t testing.TB, dialect database.Dialect) *database.DB {
	t.Helper()
	db, err := database.Open(t.Context(), Migrated(t, dialect), &clock.Clock{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

func administer(t testing.TB, server, statement string) {
	t.Helper()
	ctx := context.WithoutCancel(t.Context())
	conn, err := pgx.Connect(ctx, server)
	require.NoError(t, err)
	_, err = conn.Exec(ctx, statement)
	require.NoError(t, err)
	require.NoError(t, conn.Close(ctx))
}
