package community

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
)

const (
	inEnglish = `<html lang="en" dir="ltr">`
	inPseudo  = `<html lang="ar-XB" dir="rtl">`
)

func TestALanguageFollowsItsMemberOrItsBrowser(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	visitor := in.Visitor()
	visitor.Submit("/language", "/language", url.Values{"language": {"tlh"}}).Expect(http.StatusUnprocessableEntity)
	visitor.Submit("/language", "/language", url.Values{"language": {i18n.Pseudo}}).Expect(http.StatusSeeOther)
	visitor.Page("/nowhere").Expect(http.StatusNotFound, inPseudo)
	in.Visitor().Page("/").Expect(http.StatusOK, inEnglish)

	in.Founder.Put("/language", rig.JSON{"language": i18n.Pseudo}).Expect(http.StatusOK)
	in.Founder.Page("/").Expect(http.StatusOK, inPseudo)
	in.Founder.Submit("/language", "/language", url.Values{"language": {""}}).Expect(http.StatusSeeOther)
	in.Founder.Page("/").Expect(http.StatusOK, inEnglish)

	request := in.Visitor().Request(http.MethodGet, "/", nil)
	request.Header.Set("Accept-Language", i18n.Pseudo)
	in.Visitor().Do(request).Expect(http.StatusOK, inPseudo)
}

func TestPagesMirrorAndDatesAreLocal(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea := in.Founder, in.Member("bea")
	report := bea.Report(rig.JSON{"title": rig.Arabic})
	description := bea.Describe(rig.JSON{"reports": []string{report}})
	bea.Create("/proposals", rig.JSON{"kind": "accept_description", "description": description})
	chromium := browser.Start(t)

	// These zones are 25 hours apart, so their dates never agree.
	joined := rig.As[members.Profile](bea.Get("/me")).JoinedAt
	for zone, offset := range map[string]time.Duration{"Pacific/Kiritimati": 14 * time.Hour, "Pacific/Pago_Pago": -11 * time.Hour} {
		bea.Window(chromium, browser.InZone(zone)).Go("/members").Sees("Since " + joined.UTC().Add(offset).Format("2 Jan"))
	}

	window := ada.Window(chromium)
	edges := func() [][2]int {
		return browser.Evaluate[[][2]int](window.Go("/"), `[".masthead-name", ".masthead-tools", ".moment", ".moment .button", ".headlines", ".tick"]
			.map((selector) => document.querySelector(selector).getBoundingClientRect())
			.map((box) => [Math.round(box.left), Math.round(innerWidth - box.right)])`)
	}
	forwards := edges()
	window.Click("Language").DoesNotSee("Right-to-left trial").Go("/language?trial=true").Choose("Right-to-left trial").Click("Save the language")
	for i, mirrored := range edges() {
		assert.InDelta(t, forwards[i][0], mirrored[1], 12, "part %d is as far from the right as it was from the left", i)
	}
	window.Check("rtl-home").Go(models.DescriptionPath(models.ID(description))).Check("rtl-description")
}

func TestAnOperatorAddsAPartialLanguageThatRunsFromRightToLeft(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	folder := filepath.Join(in.Data, i18n.Folder, "he")
	require.NoError(t, os.MkdirAll(folder, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "all.toml"), []byte(`"language.name" = "עברית"`+"\n"+`"language.title" = "שפה"`), 0o600))
	in.Restart()
	in.Founder.Get("/language").Expect(http.StatusOK, `"he"`)
	in.Founder.Window(browser.Start(t)).Go("/language").Choose("עברית").Click("Save the language").Sees("שפה", "Follow my browser").Check("rtl-partial")
	in.Founder.Page("/").Expect(http.StatusOK, `<html lang="he" dir="rtl">`)
}
