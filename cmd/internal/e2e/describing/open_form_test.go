package describing

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/web/ui"
)

func TestOfAFormLeftOpenAndAChangeElsewhereTheMorePrivateHolds(t *testing.T) {
	t.Parallel()
	ada := rig.Start(t, database.SQLite).Founder
	guarded, open := rig.JSON{"anonymous": true, "credit": false}, rig.JSON{"anonymous": false, "credit": true}
	for _, c := range []struct {
		drawn, meanwhile rig.JSON
		ticked           string
	}{{guarded, open, "anonymous"}, {open, guarded, "credit"}} {
		description := at(ada.Describe(nil))
		post := "/dissents/" + ada.Create(description+"/dissents", rig.JSON{"text": "First words."})
		for path, page := range map[string]string{description: description + "/edit", post: post} {
			ada.Patch(path, c.drawn).Expect(http.StatusOK)
			form := ada.Page(page).Drawn(url.Values{"title": {"t"}, "text": {"New words."}, "byline": {ui.Checked}, c.ticked: {ui.Checked}})
			ada.Patch(path, c.meanwhile).Expect(http.StatusOK)
			ada.Submit(page, page, form).Expect(http.StatusSeeOther)
			saved := ada.Get(path).Expect(http.StatusOK, "New words.").Text
			assert.Contains(t, saved, `"anonymous":true`, page)
			assert.NotContains(t, saved, `"credit":true`, page)
		}
	}
}
