package workbench

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/config"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

func corners(t *testing.T, c *rig.Client, path string) string {
	t.Helper()
	return mediatest.Corners(t, []byte(c.Page(path).Expect(http.StatusOK).Text))
}

func TestAPhotoInAReport(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	ada, bo, visitor := in.Founder, in.Member("bo"), in.Visitor()
	id := bo.Create("/drafts", rig.JSON{"title": "Half written", "system": "Gemini", "observation": "It took me an hour to say this."})
	page, photo := reports.DraftImagesPath(models.ID(id)), mediatest.PhonePhoto(t, 6)
	draft := func() reports.Draft { return rig.As[reports.Draft](bo.Get("/drafts/" + id)) }
	typed := url.Values{"prompt": {"my street"}, "_form": {page + "#"}}

	for _, bad := range []struct {
		file
		status  int
		problem string
	}{
		{file{"cut.jpg", photo[:len(photo)-40]}, http.StatusUnprocessableEntity, "incomplete or damaged"},
		{file{"huge.jpg", append(photo, make([]byte, media.MaxBytes)...)}, http.StatusRequestEntityTooLarge, "limit of 25 MB"},
		{file{"IMG_1.jpg", []byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic")}, http.StatusUnprocessableEntity, "Most Compatible"},
		{file{"drawing.png", []byte("<svg xmlns='http://www.w3.org/2000/svg'/>")}, http.StatusUnprocessableEntity, "not a JPEG, PNG"},
	} {
		upload(t, bo, page, page, typed, bad.file).Expect(bad.status, "“"+bad.name+"” was not added", bad.problem, "my street")
		assert.Equal(t, "It took me an hour to say this.", draft().Observation)
		assert.Empty(t, draft().Evidence)
	}
	upload(t, bo, page, page, typed).Expect(http.StatusUnprocessableEntity, "Choose at least one image")
	upload(t, ada, "/workbench", page, typed, file{"mine.jpg", photo}).Expect(http.StatusNotFound)

	// A bad file does not cost the good one after it, whose name says nothing of its type.
	upload(t, bo, page, page, typed, file{"cut.jpg", photo[:200]}, file{"photo.png", photo}).Expect(http.StatusUnprocessableEntity, "Alt text of image 1")
	picture := draft().Evidence[0].Images[0]
	path := models.MediaPath(models.ID(picture.Media))
	assert.Equal(t, "An image generated from the prompt: my street", picture.Alt)
	assert.Equal(t, "BRWG", corners(t, bo, path), "upright")
	assert.NotContains(t, bo.Page(path).Text, "Exif")
	assert.Empty(t, in.Traces(mediatest.Location))

	report := "/reports/" + bo.Report(rig.JSON{"audience": "private", "evidence": draft().Evidence, "draft": id})
	for _, step := range []struct {
		audience        string
		member, visitor int
	}{{"private", 404, 404}, {"public", 200, 200}, {"members", 200, 404}} {
		bo.Patch(report, rig.JSON{"audience": step.audience}).Expect(http.StatusOK)
		for _, address := range []string{path, path + "/thumbnail"} {
			ada.Page(address).Expect(step.member)
			visitor.Page(address).Expect(step.visitor)
		}
	}

	area := url.Values{"left": {"0"}, "top": {"0"}, "width": {"50"}, "height": {"50"}}
	ada.Submit("/workbench", path+"/black-out", area).Expect(http.StatusNotFound)
	bo.Submit(path+"/black-out", path+"/black-out", url.Values{"left": {"a bit"}}).Expect(http.StatusUnprocessableEntity, "a number from 0 to 100")
	bo.Submit(path+"/black-out", path+"/black-out", area).Expect(http.StatusSeeOther)
	assert.Equal(t, "KRWG", corners(t, ada, path))
	assert.Equal(t, "KRWG", corners(t, ada, path+"/thumbnail"))

	alt := func() string { return rig.As[reports.Report](ada.Get(report)).Evidence[0].Images[0].Alt }
	ada.Submit(report+"/images", report+"/alt-offers", url.Values{"image": {picture.Media}, "text": {"Four coloured squares"}}).Expect(http.StatusSeeOther)
	offer := "/alt-offers/" + string(rig.Items[reports.AltOffer](bo.Get(report + "/alt-offers"))[0].ID)
	ada.Post(offer+"/accept", nil).Expect(http.StatusForbidden)
	assert.Equal(t, picture.Alt, alt(), "an offer changes nothing by itself")
	bo.Page("/notifications").Expect(http.StatusOK, "better alt text")
	bo.Page(report+"/images").Expect(http.StatusOK, "Four coloured squares")
	bo.Submit(report+"/images", offer+"/accept", nil).Expect(http.StatusSeeOther)
	assert.Equal(t, "Four coloured squares", alt())

	bo.Post(report+"/images/edit", rig.JSON{"remove": []string{picture.Media}}).Expect(http.StatusOK)
	assert.Empty(t, rig.As[reports.Report](ada.Get(report)).Evidence)
	ada.Page(path).Expect(http.StatusNotFound)
}

func TestTheStorageQuotaIsEachMembersOwn(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		b := start(t, dialect, func(s *rig.Setup) { s.MediaQuota = config.ByteSize(1) })
		ada, bo := b.Founder, b.Member("bo")
		ada.Post("/media", mediatest.PhonePhoto(t, 1)).Expect(http.StatusRequestEntityTooLarge, "filled the 1 B")

		run := finish(ada, plan(imageBackend, 1, "one"))
		image := string(run.Cells[0].Outputs[0].Image)
		require.NotEmpty(t, image, "an image that has been paid for is kept")
		ada.Post("/runs", plan(imageBackend, 1, "two")).Expect(http.StatusRequestEntityTooLarge)
		ada.Post("/media/"+image+"/black-out", rig.JSON{"regions": []media.Region{{Width: 10, Height: 10}}}).Expect(http.StatusOK)
		finish(ada, plan(chatBackend, 1, "words take no room"))
		finish(bo, plan(imageBackend, 1, "three"))

		ada.Delete("/runs").Expect(http.StatusNoContent)
		b.Settle()
		finish(ada, plan(imageBackend, 1, "four"))
		assert.Equal(t, "one three four", strings.Join(prompts(b.painter), " "))
	})
}
