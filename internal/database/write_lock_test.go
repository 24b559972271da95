package database_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/clock"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

func TestWhichWritesWaitForEachOther(t *testing.T) {
	db, err := database.Connect(dbtest.Location(t, database.Postgres), &clock.Clock{})
	require.NoError(t, err)
	defer db.Close()
	exclusive, ada, bo := t.Context(), database.KeyedBy(t.Context(), "ada"), database.KeyedBy(t.Context(), "bo")

	// waits starts the second write inside the first, and sees whether it ends or PostgreSQL puts it in a queue.
	waits := func(first, second context.Context) (waited bool) {
		ended := make(chan error, 1)
		require.NoError(t, db.Write(first, func(tx *database.Tx) error {
			go func() { ended <- db.Write(second, func(*database.Tx) error { return nil }) }()
			for ; len(ended) == 0 && !waited && err == nil; time.Sleep(time.Millisecond) {
				waited, err = database.Exists(tx.Table("pg_locks").
					Where("NOT granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"))
			}
			return err
		}))
		require.NoError(t, <-ended)
		return waited
	}
	assert.False(t, waits(ada, bo))
	assert.True(t, waits(ada, ada))
	assert.True(t, waits(ada, exclusive))
	assert.True(t, waits(exclusive, ada))
	assert.True(t, waits(exclusive, exclusive))

	assert.ErrorIs(t, db.Write(ada, (*database.Tx).RequireExclusive), database.ErrNotExclusive)
	assert.NoError(t, db.Write(exclusive, (*database.Tx).RequireExclusive))
}
