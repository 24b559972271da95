package submitting

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/drives"
	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

func led(r *rig.Response) string {
	path, _, _ := strings.Cut(r.Expect(http.StatusSeeOther).Header.Get("Location"), "#")
	return path
}

func TestAReportJoinsADriveFromItsWorkbenchOrLater(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	ada, today := in.Founder, models.DayOf(in.Clock.Now())
	drive := ada.Create("/drives", rig.JSON{"title": "Names", "brief": "Try names.", "system": "Sample", "starts_on": today, "ends_on": today})
	run := led(ada.Send(ada.Page("/workbench?system=Sample&drive="+drive).Form("/runs").With("layout", "single", "prompts[0]", "A name")))
	ada.Get(run).Expect(http.StatusOK, drive)
	assert.Equal(t, drive, ada.Page("/workbench?run="+strings.TrimPrefix(run, "/runs/")).Form("/runs").Values.Get("drive"))
	ada.Send(ada.Page(run).Form("/outputs").With("text", "A reply")).Expect(http.StatusSeeOther)
	draft := rig.As[struct{ ID models.ID }](ada.Post(run+"/draft", rig.JSON{})).ID
	filed := led(ada.Send(ada.Page(models.DraftPath(draft)).Form("/reports/new").With("title", "A title", "observation", "It happened.", "audience", "members")))

	later := "/reports/" + ada.Report(rig.JSON{"audience": "members"})
	ada.Send(ada.Page(later+"/edit").Form("/edit").With("drive", drive)).Expect(http.StatusSeeOther)
	assert.Equal(t, 2, rig.As[drives.Charts](ada.Get("/drives/" + drive + "/charts")).Days[0].Reports)

	in.Advance(48 * time.Hour)
	ada.Send(ada.Page(filed+"/edit").Form("/edit").With("title", "Mended")).Expect(http.StatusSeeOther)
	assert.Equal(t, models.ID(drive), rig.As[reports.Report](ada.Get(filed)).Drive, "it stays once the drive has ended")
	ada.Patch(later, rig.JSON{"drive": ""}).Expect(http.StatusOK)
	ada.Patch(later, rig.JSON{"drive": drive}).Expect(http.StatusUnprocessableEntity, "body.drive")
	assert.Equal(t, 1, rig.As[drives.Drive](ada.Get("/drives/"+drive)).Reports)
}

func TestACommentIsNoMorePublicThanItsReport(t *testing.T) {
	ada := rig.Start(t, database.SQLite).Founder
	report := "/reports/" + ada.Report(rig.JSON{"audience": "public"})
	ada.Post(report+"/comments", rig.JSON{"text": "Me too."}).Expect(http.StatusCreated, `"audience":"public"`)
	ada.Patch(report, rig.JSON{"audience": "members"}).Expect(http.StatusOK)
	ada.Get(report+"/comments").Expect(http.StatusOK, `"audience":"members"`)
	assert.NotContains(t, ada.Page("/me/comments").Expect(http.StatusOK, "Me too.").Text, "Public")
}

func TestErasingInTheBrowserAsksForThePasswordAndWarnsTheOnlyModerator(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	in.Founder.Page("/me/data").Expect(http.StatusOK, "only moderator")
	guest := in.Practitioner("guest")
	page := guest.Page("/me/data")
	assert.NotContains(t, page.Text, "only moderator")
	form := page.Form("/me/erase").With("confirm", "guest")
	guest.Send(form).Expect(http.StatusUnprocessableEntity)
	guest.Get("/me").Expect(http.StatusOK)

	form, slow := form.With("current_password", rig.Password), guest.Unanswered()
	guest.Send(form).Expect(http.StatusSeeOther)
	slow.Send(form).Expect(http.StatusSeeOther)
	guest.Get("/me").Expect(http.StatusUnauthorized)
	for _, row := range stored(t, in) {
		assert.Empty(t, row.MemberID)
	}
}
