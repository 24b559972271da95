package charter_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/internal/testenv"
	"auditorium/models"
	"auditorium/policies/charter"
)

func FuzzAmend(f *testing.F) {
	f.Add(`{"about":{"name":"Ours","purpose":null},"federation":{"mode":"off"},"permissions":{"file_report":{"roles":["member"]}}}`)
	f.Fuzz(func(t *testing.T, patch string) {
		testenv.InProportion(t, len(patch), 5000, func() {
			if amended, err := charter.Default("Ours").Amend([]byte(patch)); err != nil {
				require.ErrorAs(t, err, new(*models.Error))
			} else {
				require.NoError(t, amended.Validate())
			}
		})
	})
}
