package journeys

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestConsentIsTakenOnlyWhereItCanBeSeenAndGiven(t *testing.T) {
	t.Parallel()
	ada := rig.Start(t, database.SQLite).Founder
	for audience, consents := range map[models.Audience]bool{models.AudiencePrivate: false, models.AudienceMembers: false, models.AudiencePublic: true} {
		b := open(t, ada, "/reports/new").press("File the report",
			"title", "A guess", "system", "Claude", "observation", "It guessed.", "audience", string(audience), "shareable", "true", "credit", "true")
		report := rig.As[reports.Report](ada.Get(b.path))
		assert.Equal(t, []any{audience, consents, consents}, []any{report.Audience, report.Shareable, report.Credit})
		if !consents {
			b.press("Make it public").sees("Your report is public")
		}
	}

	ada = rig.Start(t, database.SQLite, rig.WithCharter(`{"content": {"widest_audience": "members"}}`)).Founder
	id := ada.Report(rig.JSON{})
	open(t, ada, "/reports/new").doesNotSee("Let findings include it").visit("/reports/" + id).sees("Edit the report").doesNotSee("Make it public")
	vote := ada.Create("/proposals", rig.JSON{"kind": "accept_description", "publish": true, "description": ada.Describe(rig.JSON{"reports": []string{id}})})
	open(t, ada, "/proposals/"+vote).sees("Guessing from a name").doesNotSee("Make it public")
}

func TestARefusedReportUnfoldsOnlyWhatWasAnswered(t *testing.T) {
	t.Parallel()
	b := open(t, rig.Start(t, database.SQLite).Founder, "/reports/new").press("File the report", "harm", "It hurts.")
	assert.True(t, b.unfolded("Look for similar descriptions"))
	assert.False(t, b.unfolded("Add or edit images"))
}

func TestADriveOutlivesItsOrganiser(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	bea := in.Member("bea")
	drive := open(t, bea, "/drives/new").press("Start the drive", "title", "Names week", "system", "Claude", "brief", "Change the name.").path
	bea.Delete("/me?confirm=bea").Expect(http.StatusNoContent)
	b := open(t, in.Founder, drive)
	title := textOf(b.find("h1", ""))
	assert.NotEmpty(t, title)
	assert.True(t, has(b.follow("Write a report for it").find("option", title), "selected"))
}

func TestChartsSpellASystemAsItsReportsDo(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		for _, system := range []string{"HireVue AI", "NovelAI", "gpt-4o", "NovelAI", "NovelAI"} {
			in.Founder.Report(rig.JSON{"system": system, "audience": "public"})
		}
		in.Member("bea").Report(rig.JSON{"system": "HIREVUE ai!", "audience": "private"})
		open(t, in.Visitor(), "/explore").sees("NovelAI", "ChatGPT").follow("HireVue AI").sees("It guessed my diet")
	})
}

func TestABadDateInTheRecordOfWorkIsRefusedBesideItsField(t *testing.T) {
	t.Parallel()
	rig.Start(t, database.SQLite).Founder.Page("/me/work?from=2026-03-02&to=2026-03-01").
		Expect(http.StatusUnprocessableEntity, `id="field-to-problem"`, `value="2026-03-02"`)
}
