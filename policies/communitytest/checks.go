package communitytest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/internal/i18n"
	"auditorium/models"
)

// Must is the result of a call that has to succeed: Must(service.Get(ctx, actor, id))(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		require.NoError(t, err)
		return value
	}
}

// Err drops a call's result: Refused(t, Err(service.Get(ctx, actor, id)), models.KindNotFound).
func Err[T any](_ T, err error) error { return err }

// Refused requires a refusal of the given kind. Each text must be in its English message, or in the name or message of a field.
func Refused(t testing.TB, err error, kind models.ErrorKind, texts ...string) {
	t.Helper()
	var refusal *models.Error
	require.ErrorAs(t, err, &refusal)
	said := []string{i18n.English().Print(refusal.Message)}
	for _, field := range refusal.Fields {
		said = append(said, field.Field+": "+i18n.English().Print(field.Message))
	}
	require.Equal(t, kind, refusal.Kind, said)
	for _, text := range texts {
		require.Contains(t, strings.Join(said, "\n"), text)
	}
}

// JSON is a view as the API would send it, for checking that some text is nowhere in it.
func JSON[T any](t testing.TB, view T) string {
	t.Helper()
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	require.NoError(t, encoder.Encode(view))
	return text.String()
}
