package submitting

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media/mediatest"
	"auditorium/web/ui"
)

func TestAFormLeftOpenBringsBackNothingThatWasRemovedOrNarrowed(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	ada, bea := in.Founder, in.Member("bea")
	path := "/reports/" + ada.Report(rig.JSON{"audience": "public", "observation": "It named my street.", "harm": "First harm."})
	bea.Put(path+"/verification", rig.JSON{"clear": true, "understood": true}).Expect(http.StatusOK)
	assert.NotContains(t, bea.Page(path).Text, "Edited")
	form := ada.Page(path+"/edit").Form("/edit").With("title", "A better title", "harm", "My harm.")
	ada.Patch(path, rig.JSON{"observation": "It named a place.", "harm": "Other harm.", "graphic": true, "audience": "members", "anonymous": true})

	conflict := ada.Send(form).Expect(http.StatusConflict, "It named my street.", "It named a place.", "My harm.", "Other harm.")
	ada.Send(form.With("title", "")).Expect(http.StatusConflict)
	ada.Send(conflict.Form("/edit")).Expect(http.StatusSeeOther)
	saved := rig.As[reports.Report](ada.Get(path))
	assert.Equal(t, []any{"A better title", "It named a place.", "My harm.", true, true, "members"},
		[]any{saved.Title, saved.Observation, saved.Harm, saved.Graphic, saved.Anonymous, string(saved.Audience)})
	bea.Page(path).Expect(http.StatusOK, "Edited", "edited after some of these checks")
}

func TestAFormLeftOpenNamesNoAuthorWhoHasSinceHidden(t *testing.T) {
	ada := rig.Start(t, database.SQLite).Founder
	description := "/descriptions/" + ada.Describe(rig.JSON{"credit": true})
	post := "/dissents/" + ada.Create(description+"/dissents", rig.JSON{"text": "First words.", "credit": true})
	for path, page := range map[string]string{description: description + "/edit", post: post} {
		form := ada.Page(page).Form(page).With("text", "New words.")
		ada.Patch(path, rig.JSON{"anonymous": true, "credit": false}).Expect(http.StatusOK)
		merged := ada.Send(form).Expect(http.StatusConflict).Form(page)
		assert.Equal(t, ui.Checked, merged.Values.Get("anonymous"))
		ada.Send(merged).Expect(http.StatusSeeOther)
		assert.NotContains(t, ada.Get(path).Expect(http.StatusOK, "New words.", `"anonymous":true`).Text, `"credit":true`)
	}
}

func TestOfTwoPatchesWithOneETagOneIsRefused(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		ada := rig.Start(t, dialect).Founder
		description := "/descriptions/" + ada.Describe(nil)
		for path, field := range map[string]string{
			"/reports/" + ada.Report(nil): "observation", description: "text",
			"/dissents/" + ada.Create(description+"/dissents", rig.JSON{"text": "No."}): "text",
		} {
			patch := func(tag, text string) func() *rig.Response {
				request := ada.Request(http.MethodPatch, api.Prefix+path, strings.NewReader(`{"`+field+`": "`+text+`"}`))
				request.Header.Set("Content-Type", "application/json")
				request.Header.Set("If-Match", tag)
				return func() *rig.Response { return ada.Do(request) }
			}
			tag := ada.Get(path).Header.Get("ETag")
			require.NotEmpty(t, tag, path)
			answers := atOnce(patch(tag, "One"), patch(tag, "Two"))
			assert.ElementsMatch(t, []int{http.StatusOK, http.StatusPreconditionFailed}, []int{answers[0].Status, answers[1].Status}, path)
			tag = answers[0].Header.Get("ETag") + answers[1].Header.Get("ETag")
			assert.Equal(t, tag, ada.Get(path).Header.Get("ETag"), path)
			patch(`"other", W/`+tag, "Three")().Expect(http.StatusOK)
			patch("*", "Four")().Expect(http.StatusOK)
		}
	})
}

func TestAnImageIsPublicOnlyOnceItsOwnerHasLookedAtIt(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	ada, visitor := in.Founder, in.Visitor()
	path := "/reports/" + ada.Report(rig.JSON{"audience": "public"})
	upload := ada.Page(path + "/images").Form("/images")
	upload.Files = [][]byte{mediatest.PNG(t, mediatest.Quadrants(40, 40))}
	staged := ada.Send(upload).Expect(http.StatusSeeOther).Header.Get("Location")
	add := ada.Page(staged).Expect(http.StatusOK, "/black-out").Form("/images/new")
	image := "/media/" + add.Values.Get("image")
	before := ada.Page(image).Text
	ada.Send(ada.Page(image+"/black-out").Form("").With("left", "0", "top", "0", "width", "50", "height", "50")).Expect(http.StatusSeeOther)
	visitor.Page(image).Expect(http.StatusNotFound)

	ada.Send(add.With("prompt", "A street")).Expect(http.StatusSeeOther)
	assert.NotEqual(t, before, visitor.Page(image).Expect(http.StatusOK).Text)
	visitor.Page(path).Expect(http.StatusOK, image, "A street")
	ada.Page(staged).Expect(http.StatusSeeOther)
}
