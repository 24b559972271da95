package members_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/descriptions"
	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/governance/members"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/jobs"
	"auditorium/internal/media"
	. "auditorium/policies/communitytest"
)

func (s scene) departures() *members.Departures {
	c := s.community
	departures := &members.Departures{
		DB: c.DB, Jobs: c.Jobs, Policy: c.Policy, Reports: s.reports,
		Descriptions: &descriptions.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy},
		Responses:    &responses.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy},
		Images:       &images.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Store: Must(media.NewDisk(s.t.TempDir()))(s.t)},
	}
	jobs.Handle(c.Jobs, jobs.Long, departures.Scrub)
	return departures
}

func TestReportsAreKeptNoLongerThanTheCharterSays(t *testing.T) {
	c := New(t, database.SQLite, `{"content": {"report_retention": "2160h"}}`)
	s := start(t, c)
	c.Jobs.Every(time.Hour, "expire reports", s.departures().ExpireReports)
	old := s.report(c.Founder, "zqexpiringqz", reports.Filing{})
	c.Advance(89 * day)
	recent := s.report(c.Founder, "Recent", reports.Filing{})
	assert.True(t, s.sees(c.Founder, old))
	c.Advance(2 * day)
	c.Settle()
	assert.False(t, s.sees(c.Founder, old))
	assert.True(t, s.sees(c.Founder, recent))
	assert.Empty(t, dbtest.Traces(t, c.DB, "zqexpiringqz"))
}

func TestErasureTakesAMembersPromptsOutOfOthersRetries(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := New(t, dialect)
		s, bea, cai := start(t, c), c.Member("bea"), c.Member("cai")
		retry := s.report(bea, "Tried again", reports.Filing{RetryOf: s.report(cai, "zqoriginalqz", reports.Filing{}), Recurrence: "same"})
		require.True(t, s.sees(c.Founder, retry))
		require.NoError(t, s.departures().Erase(t.Context(), cai.Actor(), "cai"))
		assert.False(t, s.sees(c.Founder, retry))
		assert.True(t, s.sees(bea, retry))
		assert.Empty(t, c.TablesHolding("zqoriginalqz"))
	})
}
