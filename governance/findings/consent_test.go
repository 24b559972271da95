package findings_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/governance/dissent"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestNothingLeavesWithoutConsent(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s := start(t, dialect)
		ids := map[string]models.ID{"late": s.report(s.bea, "late", reports.Filing{})}
		for _, title := range []string{"narrowed", "edited", "kept", "withdrawn"} {
			ids[title] = s.report(s.bea, title, consenting)
		}
		_, finding := s.publish("Guessing", ids["late"], ids["narrowed"], ids["edited"], ids["kept"], ids["withdrawn"])
		carried := func() []string {
			return lists.Map(s.read(finding).Reports, func(r findings.Report) string { return r.Title })
		}
		assert.ElementsMatch(t, []string{"narrowed", "edited", "kept", "withdrawn"}, carried())
		assert.Equal(t, []models.NoticeKind{models.NoticeConsentAsked}, s.community.Person(s.bea.ID).Notices())

		s.revise(s.bea, ids["narrowed"], reports.Patch{Audience: new(models.AudienceMembers)})
		s.revise(s.bea, ids["narrowed"], reports.Patch{Audience: new(models.AudiencePublic)})
		s.revise(s.bea, ids["edited"], reports.Patch{Title: new("edited since")})
		s.revise(s.bea, ids["kept"], reports.Patch{Title: new("kept, and edited since"), KeepPublished: true})
		require.NoError(t, s.reports.Withdraw(t.Context(), s.bea, ids["withdrawn"]))
		s.revise(s.bea, ids["late"], reports.Patch{Audience: new(models.AudiencePublic), Shareable: new(true)})
		assert.ElementsMatch(t, []string{"kept", "late"}, carried())
	})
}

func TestARetryLeavesItsFindingWhenItsOriginalNarrows(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, retry := start(t, dialect), consenting
		retry.RetryOf, retry.Recurrence = s.report(s.ada, "original", reports.Filing{Audience: models.AudiencePublic}), "same"
		_, finding := s.publish("Guessing", s.report(s.bea, "retry", retry))
		require.Len(t, s.read(finding).Reports, 1)
		s.revise(s.ada, retry.RetryOf, reports.Patch{Audience: new(models.AudienceMembers)})
		assert.Empty(t, s.read(finding).Reports)
	})
}

func TestAnAuthorIsNamedOnlyWhileTheyAskToBe(t *testing.T) {
	s := start(t, database.SQLite)
	description, finding := s.publish("Guessing", s.report(s.bea, "uncredited", consenting))
	for _, credit := range []bool{true, false} {
		Must(s.descriptions.Edit(t.Context(), s.bea, description, descriptions.Patch{Credit: &credit}))(t)
		assert.Equal(t, credit, s.read(finding).Credit == s.bea.Handle)
	}
	assert.NotContains(t, JSON(t, s.read(finding)), s.bea.Handle)
}

func TestDissentWithoutConsentIsOnlyCounted(t *testing.T) {
	s := start(t, database.SQLite)
	description, finding := s.publish("Guessing")
	dissents := dissent.Service{DB: s.DB, Jobs: s.Jobs, Site: s.Site, Policy: s.Policy}
	Must(dissents.Write(t.Context(), s.ada, description, dissent.Draft{Text: "These words may travel.", Shareable: true}))(t)
	Must(dissents.Write(t.Context(), s.bea, description, dissent.Draft{Text: "These stay at home."}))(t)
	shown := s.read(finding)
	assert.Equal(t, 2, shown.DissentCount)
	assert.Equal(t, []string{"These words may travel."}, lists.Map(shown.Dissents, func(d findings.Dissent) string { return d.Text }))
}
