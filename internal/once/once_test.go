package once

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestAnAttemptThatFallsSilentIsRedoneOnlyIfItChangedNothing(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s := &Store{DB: dbtest.Open(t, dialect), Log: slog.New(slog.DiscardHandler)}
		key := Key{Name: "a form", Secret: "its secret"}
		begin := func() context.Context {
			connection, hangUp := context.WithCancel(t.Context())
			defer hangUp()
			_, attempt, err := s.Begin(connection, key)
			require.NoError(t, err)
			t.Cleanup(attempt.End)
			c := echo.New().NewContext(httptest.NewRequestWithContext(connection, http.MethodPost, "/", nil), httptest.NewRecorder())
			attempt.Watch(c)
			return c.Request().Context()
		}
		change := func(ctx context.Context) error { return s.DB.Write(ctx, func(*database.Tx) error { return nil }) }
		fallSilent := func() {
			require.NoError(t, s.DB.Write(t.Context(), func(tx *database.Tx) error {
				return tx.Exec("UPDATE submissions SET busy_until = ?", tx.Now.Add(-time.Second)).Error
			}))
		}

		stalled := begin()
		fallSilent()
		second := begin()
		assert.True(t, models.IsKind(change(stalled), models.KindConflict), "the first may not wake and act as well")
		require.NoError(t, change(second), "its work goes on after the sender hangs up")
		fallSilent()
		_, attempt, err := s.Begin(t.Context(), key)
		assert.Nil(t, attempt)
		assert.True(t, models.IsKind(err, models.KindConflict))
	})
}

func TestAnAnswerOpensOnlyWithItsSecret(t *testing.T) {
	sealed := seal(&Answer{Status: http.StatusCreated, Body: []byte("words")}, Key{Name: "1", Secret: "token"})
	_, opened := unseal(sealed, Key{Name: "1", Secret: "guess"})
	assert.False(t, opened)
	answer, opened := unseal(sealed, Key{Name: "1", Secret: "token"})
	require.True(t, opened)
	assert.Equal(t, "words", string(answer.Body))
}
