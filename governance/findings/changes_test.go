package findings_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestChangesListsEditsAndWithdrawals(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, ctx := start(t, dialect), t.Context()
		report := s.report(s.bea, "Shared for now", consenting)
		s.publish("Untouched", s.report(s.bea, "Shared", consenting))
		s.publish("Changed", report)
		_, gone := s.publish("Gone")
		s.community.Settle()
		since := s.community.Clock.Now()
		changes := func(filter findings.Filter, paging models.Paging) models.Page[findings.Finding] {
			return Must(s.Changes(ctx, filter, since, paging))(t)
		}
		assert.Empty(t, changes(findings.Filter{}, models.Paging{}).Items)

		s.community.Write(func(tx *database.Tx) error { return s.Withdraw(tx, Must(findings.FindLocal(tx, gone))(t)) })
		s.revise(s.bea, report, reports.Patch{Shareable: new(false)})
		s.community.Settle()
		first := changes(findings.Filter{}, models.Paging{Limit: 1})
		require.Len(t, first.Items, 1)
		assert.Equal(t, gone, first.Items[0].ID)
		assert.True(t, first.Items[0].Withdrawn)
		assert.Empty(t, first.Items[0].Title)
		second := changes(findings.Filter{}, models.Paging{Limit: 1, After: first.Next})
		require.Len(t, second.Items, 1)
		assert.Equal(t, "Changed", second.Items[0].Title)
		assert.Empty(t, second.Next)
		others := changes(findings.Filter{System: "claude"}, models.Paging{}).Items
		require.Len(t, others, 2, "a withdrawal, of a finding or from one, passes every filter")
		assert.Equal(t, []any{false, true, true, ""}, []any{others[0].LeftFilter, others[1].LeftFilter, others[1].Withdrawn, others[1].Title})
		Refused(t, Err(s.Changes(ctx, findings.Filter{}, since, models.Paging{After: "nonsense"})), models.KindInvalid, "after")

		since = Must(findings.ParseTime("updated_since", "2000-01-01"))(t)
		assert.Len(t, changes(findings.Filter{}, models.Paging{}).Items, 3)
	})
}
