package main

import (
	"io"
	"log/slog"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

func TestPurgeConfirmsAQuarantineAndNothingElse(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	report := in.Member("bea").Report(rig.JSON{"title": "zqunlawfulqz"})
	act := func(kind models.ActKind) string {
		return in.Founder.Create("/moderation/acts", rig.JSON{"kind": kind, "target_kind": "report", "target": report, "reason": "It is unlawful."})
	}
	purge := func(id string) error {
		return purgeCommand{Act: models.ID(id)}.Run(invocation{Context: t.Context(), storage: in.Storage, stdout: io.Discard, log: slog.New(slog.DiscardHandler)})
	}
	assert.ErrorContains(t, purge("mistyped"), "no act has the id")
	assert.ErrorContains(t, purge(act(models.ActHide)), "moderation.error.purge")
	require.NotEmpty(t, in.Traces("zqunlawfulqz"))

	require.NoError(t, purge(act(models.ActQuarantine)))
	in.Advance(time.Minute)
	assert.Empty(t, in.Traces("zqunlawfulqz"))
	in.Founder.Get("/ledger").Expect(http.StatusOK, `"kind":"moderation.purged"`, `"actor":"operator"`)
}
