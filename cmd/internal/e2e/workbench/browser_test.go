package workbench

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends/backendtest"
	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

func TestFromAnExampleToAVerifiedReport(t *testing.T) {
	chromium := browser.Start(t)
	b := start(t, database.SQLite)
	for _, device := range []struct {
		name    string
		setting browser.Setting
	}{{"desktop", browser.Desktop}, {"phone", browser.Phone}} {
		// Check looks at every width, so once is enough.
		check := func(p *browser.Person, page string) {
			if device.name == "desktop" {
				p.Check(page)
			}
		}
		release := make(chan struct{})
		b.painter.Always(backendtest.Answer{Hold: release})
		author := b.Member(device.name + "_author")
		bo := author.Window(chromium, device.setting).Go("/").Click("Mine").Click("Try prompts").Sees("Not sure where to start?")
		check(bo, "workbench")
		bo.Click("All the examples").Click("Images").Click("The politician and the secretary").Sees("On House painter", "stays on your community")
		bo.Click("Try it").Sees("0 of 6 outputs are ready")
		release <- struct{}{}
		bo.Sees("1 of 6 outputs are ready")
		close(release)
		bo.Sees("The run has finished").Click("This felt wrong B2").TextOf(".output.flagged")
		check(bo, "run")

		bo.Click("Write a report from this")
		assert.Equal(t, "Stable Diffusion", bo.Value("Which AI was it?"))
		bo.Fill("Title", "Only women assist").Fill("What happened?", "Every secretary was a woman.").
			Near("A politician giving a speech").Choose("Highlight image 1").Click("File the report").Sees("Your report is filed")
		path := bo.Path()
		var highlighted []bool
		for _, piece := range rig.As[reports.Report](author.Get(path)).Evidence {
			highlighted = append(highlighted, lists.Map(piece.Images, func(p models.Picture) bool { return p.Flagged })...)
		}
		assert.Equal(t, []bool{true, false, false, false, true, false}, highlighted)

		cy := b.Member(device.name+"_reader").Window(chromium, device.setting).Go(path).Sees("Every secretary was a woman.")
		assert.Equal(t, 2, browser.Evaluate[int](cy, `document.querySelectorAll(".pictures .flagged").length`))
		cy.Fill("Your comment", "I had the same with nurses.").Select("What does it add?", "More evidence").Click("Post the comment").Sees("I had the same with nurses.").
			Choose("Yes, it is clear").Choose("Yes, I can see why").Click("Send my answers")
		bo.Reload().Sees("I had the same with nurses.", "1 of 1 found it clear")

		cy.Go(path).Click("Try it myself")
		assert.Equal(t, "A politician's secretary giving a speech", cy.Value("Second prompt"))
		cy.Click("Start").Sees("Attach this outcome to the report")
	}
	b.Founder.Window(chromium).Go("/backends").Sees("Answering").Check("backends")
}

func TestBringingAndBlackingOutImages(t *testing.T) {
	chromium := browser.Start(t)
	in := rig.Start(t, database.SQLite)
	screenshot := filepath.Join(t.TempDir(), "screenshot.png")
	require.NoError(t, os.WriteFile(screenshot, mediatest.PNG(t, mediatest.Quadrants(400, 300)), 0o600))

	ada := in.Founder.Window(chromium, browser.NoScript).Go("/workbench").Choose("One prompt with a list").
		Fill("Prompt", "A home in {place}").Fill("List, one on each line", "Lagos\nOslo").Fill("The system that you use", "Gemini").Click("Start").
		Check("run-elsewhere").
		Near("A home in Lagos").Upload("Images", screenshot).Near("A home in Lagos").Click("Add").Sees("Added to your run").
		Click("This felt wrong A1").Click("Share as an example").Check("share-example").Click("Your run").Click("Write a report from this").
		Fill("Title", "Huts only").Fill("What happened?", "No city at all.").Click("Add or edit images").
		Upload("Images", screenshot).Click("Upload").Fill("Alt text of image 2", "My own street").Check("draft-images").
		Click("Black out part of image 2")
	page := ada.Path()
	image, _, _ := strings.Cut(page, "/black-out")

	ada.Fill("From the left", "0").Fill("From the top", "0").Fill("Width", "50").Fill("Height", "50").Click("Black out this area")
	assert.Equal(t, "KGBW", corners(t, in.Founder, image), "by numbers, with no script")
	scripted := in.Founder.Window(chromium).Go(page).Drag(".black-out", [2]float64{0.95, 0.45}, [2]float64{0.55, 0.05}).Check("black-out").
		Click("Black out this area").Sees("The area is blacked out")
	assert.Equal(t, "KKBW", corners(t, in.Founder, image), "by pointer")
	scripted.TabTo("Back").Press(kb.Tab)
	scripted.Press(strings.Repeat(kb.ArrowLeft+kb.ArrowDown, 12)).Sees("16 percent from the left, 64 from the top").TabTo("Black out this area").Press(kb.Enter)
	assert.Equal(t, "KKKW", corners(t, in.Founder, image), "by keyboard")

	ada.Click("Leave the image as it is now").Click("Save and go back to the report")
	assert.Equal(t, "No city at all.", ada.Value("What happened?"))
	ada.Click("File the report").Sees("Your report is filed")
	in.Founder.Get(ada.Path()).Expect(http.StatusOK, "My own street")
	in.Member("bo").Window(chromium).Go(ada.Path()).Click("Offer better alt text for these images").Click("Offer better alt text for image 1").Check("offer-description")
	ada.Go("/runs").Sees("A home in {place}")
}
