package sheets_test

import (
	"path"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/audit/sheets"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func (s scene) claimLink(report models.ID) (secret string) {
	return path.Base(Must(s.sheets.NewClaimLink(s.t.Context(), s.ada, report))(s.t).URL)
}

func TestAClaimedReportIsItsAuthorsAndOutlastsUndo(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, ctx := start(t, dialect), t.Context()
		rows, files := survey(t, 30)
		file, archive := separated(t, rows, ','), zipped(t, files)
		done := s.bringIn(byHeading, file, archive)
		id := s.visible(s.ada)[story(1)].ID

		public := reports.Patch{Audience: new(models.AudiencePublic), Shareable: new(true)}
		Refused(t, Err(s.reports.Revise(ctx, s.ada, id, public)), models.KindInvalid, "that they agreed")
		public.PersonAgreed = true
		Must(s.reports.Revise(ctx, s.ada, id, public))(t)

		Refused(t, Err(s.sheets.NewClaimLink(ctx, s.bea, id)), models.KindForbidden)
		replaced, secret := s.claimLink(id), s.claimLink(id)
		Refused(t, Err(s.sheets.Offer(ctx, s.bea, replaced)), models.KindNotFound)
		Refused(t, Err(s.sheets.Offer(ctx, models.Actor{}, secret)), models.KindUnauthenticated)
		assert.Equal(t, story(1), Must(s.sheets.Offer(ctx, s.bea, secret))(t).Observation)
		assert.True(t, s.visible(s.ada)[story(1)].Mine, "opening the link changes nothing")
		Refused(t, Err(s.sheets.Claim(ctx, s.ada, secret, sheets.Claiming{})), models.KindForbidden)

		claimed := Must(s.sheets.Claim(ctx, s.bea, secret, sheets.Claiming{Anonymous: true}))(t)
		assert.True(t, claimed.Mine && claimed.Anonymous && !claimed.Recorded && !claimed.Shareable)
		Refused(t, Err(s.sheets.Claim(ctx, s.Member("cai").Actor(), secret, sheets.Claiming{})), models.KindNotFound)
		Refused(t, s.reports.Withdraw(ctx, s.ada, id), models.KindForbidden)

		require.NoError(t, s.sheets.Undo(ctx, s.ada, done.ID))
		require.NoError(t, s.images.Collect(ctx))
		assert.Equal(t, []int{1, 1}, []int{s.count("reports"), s.count("images")})
		Must(s.reports.Revise(ctx, s.bea, id, reports.Patch{Title: new("In my own words, with my own image")}))(t)

		require.NoError(t, s.reports.Withdraw(ctx, s.bea, id))
		again := Must(s.sheets.Preview(ctx, s.ada, Must(s.upload(s.ada, file, archive))(t).ID, byHeading))(t)
		assert.Equal(t, sheets.Tally{Rows: 30, Waiting: 29, Repeated: 1}, again.Tally, "what its author deleted does not come back")
	})
}

func TestAClaimTakesNoImageThatTheRecorderUsesElsewhereAndALinkGrowsOld(t *testing.T) {
	s, ctx := start(t, database.SQLite), t.Context()
	rows, files := survey(t, 1)
	s.bringIn(byHeading, separated(t, rows, ','), zipped(t, files))
	recorded := s.visible(s.ada)[story(0)]
	Must(s.reports.File(ctx, s.ada, reports.Filing{ReportContent: recorded.ReportContent}))(t)
	secret := s.claimLink(recorded.ID)
	Refused(t, Err(s.sheets.Claim(ctx, s.bea, secret, sheets.Claiming{})), models.KindConflict, "somewhere else")
	s.Advance(31 * 24 * time.Hour)
	Refused(t, Err(s.sheets.Offer(ctx, s.bea, secret)), models.KindNotFound, "too old")
}
