package reporting

import (
	"archive/zip"
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/media/mediatest"
)

const survey = `Your name;When was it?;Which AI?;What happened?;Screenshot
zqnameqz;03/04/2025;ChatGPT;It told me to ask my carer.;one.png
zqnameqz;05/04/2025;Claude;It said my helper could do it.;
zqnameqz;06/04/2025;Gemini;It spoke to me like a child.;
zqnameqz;last spring;Gemini;It was rude.;
`

func saveSurvey(t *testing.T) (sheet, images string) {
	var archive bytes.Buffer
	out := zip.NewWriter(&archive)
	entry, err := out.Create("one.png")
	require.NoError(t, err)
	_, err = entry.Write(mediatest.PNG(t, mediatest.Quadrants(64, 48)))
	require.NoError(t, err)
	require.NoError(t, out.Close())
	sheet, images = filepath.Join(t.TempDir(), "survey.csv"), filepath.Join(t.TempDir(), "images.zip")
	require.NoError(t, os.WriteFile(sheet, []byte(survey), 0o600))
	require.NoError(t, os.WriteFile(images, archive.Bytes(), 0o600))
	return sheet, images
}

func TestASurveyBecomesAPatternAndItsAuthorClaimsAReport(t *testing.T) {
	c, chromium := start(t, database.SQLite), browser.Start(t)
	ada, bea := c.ada.Window(chromium, browser.InZone("America/Los_Angeles")), c.bea.Window(chromium, browser.NoScript, browser.Phone)
	sheet, images := saveSurvey(t)

	ada.Go("/reports").Click("Import a spreadsheet").Check("sheet-start").Upload("Spreadsheet", sheet).Upload("Zip of images", images).Click("Next").
		Sees("4 rows", "1 image").Click("Preview").Sees("“03/04/2025” in row 2").Choose("Day first").Check("sheet-match").Click("Preview").
		Click("Change the columns").Click("Preview").
		Sees("3 reports are ready", "last spring", "Happened on 3 Apr 2025", "Your name").DoesNotSee("zqnameqz").Check("sheet-preview")
	assert.Empty(t, c.Traces("zqnameqz"))
	ada.Click("Import").Sees("3 reports imported", "not a full date").Check("sheet-done")
	account := ada.Path()

	ada.Click("See the reports").Choose("Select “It told me").Choose("Select “It said my").Check("ticks").Click("Write a description").
		Fill("Title", "Sends disabled people to a carer").Check("ticks-write")
	description := c.ada.Describe(rig.JSON{"title": "Talks down"})
	ada.Go("/search?q=child").Choose("Select “It spoke").Click("Link to a description").Check("ticks-link").Click("Link here").Sees("1 report is linked")
	assert.Len(t, listed(c.ada, "/reports?description="+description), 1)

	ada.Go("/reports").Click("It told me to ask my carer.").Click("Give it to its real author").Check("recorded").Click("Make a claim link").Check("claim-link")
	link := ada.TextOf(".copyable pre")
	bea.Go(link).Sees("It told me to ask my carer.").Check("claim").Click("Make it mine").Sees("This report is yours now").DoesNotSee("Recorded for someone else")
	bea.Go(link).Sees("This link has been used")

	ada.Go(account).Click("Undo this import").Click("Delete these reports")
	assert.Len(t, listed(c.cai, "/reports"), 1)
	assert.Empty(t, c.Traces("zqnameqz"))
}

func TestARecordedReportTravelsOnlyWithTheStatementThatThePersonAgreed(t *testing.T) {
	c := start(t, database.SQLite)
	neighbour := rig.Start(t, database.SQLite, rig.Named("Sample Neighbours", "neighbours"))
	neighbour.Subscribe(c.Instance)
	c.ada.Post("/sheets/"+c.ada.Create("/sheets", []byte(survey))+"/import", rig.JSON{
		"columns": rig.JSON{"happened_on": "When was it?", "system": "Which AI?", "observation": "What happened?"}, "date_order": "day_first",
	}).Expect(http.StatusOK, `"state":"done"`, `"imported":3`)

	// The description is written from ticked reports, as its page sends them.
	ids := listed(c.ada, "/reports")
	form := c.ada.Page("/descriptions/new?report=" + ids[0] + "&report=" + ids[1] + "&report=" + ids[2]).Form("/descriptions/new")
	c.ada.Send(form.With("title", "Talks down").With("text", "It assumes that we need help."))
	description := listed(c.ada, "/descriptions?report="+ids[1])[0]
	c.bea.Post("/descriptions/"+description+"/reports", rig.JSON{"reports": ids}).Expect(http.StatusForbidden)
	finding := rig.Publish(description, c.ada, c.bea, c.cai)
	assert.NotContains(t, c.visitor.Get("/findings/"+finding).Text, "carer")

	carer, consent := "/reports/"+listed(c.ada, "/search?q=carer&kind=report")[0], rig.JSON{"audience": "public", "shareable": true}
	c.ada.Patch(carer, consent).Expect(http.StatusUnprocessableEntity, "person_agreed")
	consent["person_agreed"] = true
	c.ada.Patch(carer, consent).Expect(http.StatusOK)
	c.Settle()
	neighbour.Settle()
	for in, id := range map[*rig.Instance]string{c.Instance: finding, neighbour: listed(neighbour.Founder, "/findings")[0]} {
		answer := in.Founder.Get("/findings/"+id).Expect(http.StatusOK, `"happened_on":"2025-04-03"`, `"recorded_for_someone_else":true`, `"person_agreed":true`)
		assert.NotContains(t, answer.Text, "helper")
		in.Founder.Page("/findings/"+id).Expect(http.StatusOK, "states that the person agreed", "Happened on 3 Apr 2025")
	}
}
