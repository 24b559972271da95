package reports_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func retryOf(original models.ID, audience models.Audience) reports.Filing {
	return reports.Filing{RetryOf: original, Recurrence: "same", Audience: audience}
}

func TestARetryShowsThePromptsToNobodyNew(t *testing.T) {
	s := start(t, database.SQLite)
	id := s.file(s.bea, reports.Filing{Audience: models.AudienceMembers})
	Refused(t, Err(s.tryFiling(s.cai, retryOf(id, models.AudiencePublic))), models.KindInvalid, "audience")
	s.file(s.cai, retryOf(id, models.AudienceMembers))
	assert.Equal(t, []models.NoticeKind{"reply.retry"}, s.Person(s.bea.ID).Notices())
}

func TestARetryNarrowsWithTheReportWhosePromptsItHolds(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, ctx := start(t, dialect), t.Context()
		original := s.file(s.bea, reports.Filing{Audience: models.AudiencePublic})
		first := s.file(s.cai, retryOf(original, models.AudiencePublic))
		second := s.file(s.ada, retryOf(first, models.AudiencePublic))

		s.revise(s.bea, original, showTo(models.AudienceMembers))
		assert.Empty(t, s.listed(Visitor, reports.Filter{}))
		assert.Contains(t, s.Person(s.cai.ID).Notices(), models.NoticeRetryNarrowed)
		Refused(t, Err(s.Revise(ctx, s.cai, first, showTo(models.AudiencePublic))), models.KindInvalid, "wider audience")

		require.NoError(t, s.Withdraw(ctx, s.bea, original))
		assert.Empty(t, s.listed(s.bea, reports.Filter{}))
		assert.Equal(t, models.AudiencePrivate, s.read(s.ada, second).Audience)
		s.revise(s.cai, first, showTo(models.AudienceMembers))
	})
}

func TestTheAudienceOfARetryDoesNotShowWhoWroteItsOriginal(t *testing.T) {
	s := start(t, database.SQLite)
	unsigned := s.file(s.bea, reports.Filing{Anonymous: true})
	Refused(t, Err(s.tryFiling(s.bea, retryOf(unsigned, models.AudiencePublic))), models.KindInvalid, "wider audience")

	private := s.file(s.bea, reports.Filing{Anonymous: true, Audience: models.AudiencePrivate})
	signed := s.file(s.bea, retryOf(private, models.AudiencePublic))
	s.revise(s.bea, private, showTo(models.AudienceMembers))
	seen := s.read(s.ada, signed)
	assert.Equal(t, models.AudiencePublic, seen.Audience)
	assert.Empty(t, seen.RetryOf)
}
