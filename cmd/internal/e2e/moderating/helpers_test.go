package moderating

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/moderation"
	"auditorium/internal/database"
	"auditorium/models"
)

const week = 7 * 24 * time.Hour

func actPath(id string) string { return models.ActPath(models.ID(id)) }

func ruling(kind models.ActKind, targetKind models.TargetKind, target string) rig.JSON {
	return rig.JSON{"kind": kind, "target_kind": targetKind, "target": target, "reason": "It breaks the code of conduct."}
}

func act(moderator *rig.Client, kind models.ActKind, targetKind models.TargetKind, target string) string {
	return moderator.Create("/moderation/acts", ruling(kind, targetKind, target))
}

func complain(c *rig.Client, kind models.TargetKind, target string) *rig.Response {
	return c.Post("/complaints", rig.JSON{"target_kind": kind, "target": target, "reason": "It names someone."})
}

func appeal(c *rig.Client, act string) moderation.Act {
	return rig.As[moderation.Act](c.Post(actPath(act)+"/appeal", rig.JSON{"statement": "I was quoting the AI."}).Expect(http.StatusCreated))
}

func read(c *rig.Client, act string) moderation.Act {
	return rig.As[moderation.Act](c.Get(actPath(act)))
}

func crowd(in *rig.Instance, n int) (people []*rig.Client) {
	for i := range n {
		people = append(people, in.Member(fmt.Sprintf("bystander%d", i)))
	}
	return people
}

// secondModerator seats someone without an election, which has tests of its own.
func secondModerator(t *testing.T, in *rig.Instance, handle string) *rig.Client {
	t.Helper()
	c := in.Member(handle)
	require.NoError(t, in.DB.Write(t.Context(), func(tx *database.Tx) error {
		return tx.Model(&models.Member{ID: c.ID}).Update("moderator_until", tx.Now.AddDate(1, 0, 0)).Error
	}))
	return c
}

func ledgerKinds(t *testing.T, in *rig.Instance) []models.EntryKind {
	t.Helper()
	kinds, err := database.Column[models.EntryKind](in.DB.Read(t.Context()).Model(&models.LedgerEntry{}).Order("seq"), "kind")
	require.NoError(t, err)
	return kinds
}
