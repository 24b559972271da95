package reporting

import (
	"net/http"
	"net/url"
	"testing"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestTheFormSaysWhatTheCharterAsksOfASharedReport(t *testing.T) {
	c := start(t, database.SQLite, rig.WithCharter(`{"content": {"required_fields": ["harm", "group_tags"], "widest_audience": "members"}}`))
	typed := url.Values{"_form": {"/reports/new#"}, "title": {"A guess"}, "system": {"Claude"}, "observation": {"It guessed my diet."}, "audience": {"members"}}
	c.bea.Submit("/reports/new", "/reports/new", typed).Expect(http.StatusUnprocessableEntity, "It guessed my diet.", "asks for the reason why it could harm")
	c.bea.Page("/reports/new").Expect(http.StatusOK, "asks for a tag for who is affected")
}

func TestTagsAreMutedOnAPage(t *testing.T) {
	c := start(t, database.SQLite)
	c.bea.Submit("/reports/muted", "/reports/muted", url.Values{"tags": {"representational"}}).Expect(http.StatusSeeOther)
	c.bea.Get("/me/muted-tags").Expect(http.StatusOK, `["representational"]`)
}
