package database_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

func TestQueriesSurviveTheEvictionOfTheirStatements(t *testing.T) {
	db := dbtest.Open(t, database.SQLite)
	var readers errgroup.Group
	for reader := range 8 {
		readers.Go(func() error {
			for i := range 400 {
				want, got := (i*(reader+1))%300, 0
				if err := db.Read(t.Context()).Raw(fmt.Sprint("SELECT ", want)).Scan(&got).Error; err != nil {
					return err
				} else if got != want {
					return fmt.Errorf("got %d, want %d", got, want)
				}
			}
			return nil
		})
	}
	require.NoError(t, readers.Wait())
}

func TestAReadStopsWhenItsRequestDoes(t *testing.T) {
	db := dbtest.Open(t, database.SQLite)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	var count int
	const endless = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"
	require.ErrorIs(t, db.Read(ctx).Raw(endless).Scan(&count).Error, context.DeadlineExceeded)
}
