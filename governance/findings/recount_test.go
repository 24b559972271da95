package findings_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/discussion"
	"auditorium/audit/reports"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestOnlyTheCountsOfALargeFindingWait(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, ctx := start(t, dialect), t.Context()
		linked := s.reportsOf(51)
		_, large := s.publish("Large", linked...)
		_, small := s.publish("Small", linked[:50]...)
		changedBy := func(act func()) (ids []models.ID) {
			s.community.Settle()
			since := s.community.Clock.Now()
			act()
			s.community.Settle()
			for _, f := range Must(s.Changes(ctx, findings.Filter{}, since, models.Paging{}))(t).Items {
				ids = append(ids, f.ID)
			}
			return ids
		}
		talk := discussion.Service{DB: s.DB, Site: s.Site, Policy: s.Policy, Reports: s.reports}
		remark := discussion.Remark{Text: "Me too.", Kind: "more_evidence"}
		assert.Equal(t, []models.ID{small}, changedBy(func() { Must(talk.Write(ctx, s.ada, linked[0], remark))(t) }))
		assert.Equal(t, []models.ID{large}, changedBy(func() { require.NoError(t, s.Recount(ctx)) }))
		assert.Empty(t, changedBy(func() { require.NoError(t, s.Recount(ctx)) }))
		assert.ElementsMatch(t, []models.ID{large, small}, changedBy(func() { s.revise(s.bea, linked[1], reports.Patch{Shareable: new(false)}) }))
	})
}
