package submitting

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

func atOnce(sends ...func() *rig.Response) []*rig.Response {
	answers := make([]*rig.Response, len(sends))
	var all sync.WaitGroup
	for i, send := range sends {
		all.Go(func() { answers[i] = send() })
	}
	all.Wait()
	return answers
}

func keyed(c *rig.Client, key, path string, body any) *rig.Response {
	encoded, _ := json.Marshal(body)
	request := c.Request(http.MethodPost, api.Prefix+path, bytes.NewReader(encoded))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Idempotency-Key", key)
	return c.Do(request)
}

func count(c *rig.Client, path string) int { return len(rig.Items[rig.JSON](c.Get(path))) }

func stored(t *testing.T, in *rig.Instance) []models.Submission {
	rows, err := database.All[models.Submission](in.DB.Read(t.Context()).DB)
	require.NoError(t, err)
	return rows
}

func TestAFormIsCarriedOutOnceAcrossProcesses(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada, twin := in.Founder, in.Twin()
		report := "/reports/" + ada.Report(nil)
		form := ada.Page(report).Form("/comments").With("text", "Me too.")
		here, there := ada.Unanswered(), ada.Unanswered().At(twin)
		for _, answer := range atOnce(func() *rig.Response { return here.Send(form) }, func() *rig.Response { return there.Send(form) }) {
			answer.Expect(http.StatusSeeOther)
		}
		ada.Send(form).Expect(http.StatusSeeOther)
		assert.Equal(t, 1, count(ada, report+"/comments"))

		ada.Send(form.With("text", "Other words, after Back.")).Expect(http.StatusSeeOther)
		ada.Send(ada.Page(report).Form("/comments").With("text", "Me too.")).Expect(http.StatusSeeOther)
		assert.Equal(t, 3, count(ada, report+"/comments"), "other words, or a new page, make a new submission")

		language := ada.Page("/language").Form("/language")
		for _, tag := range []string{"es", "en", "es"} {
			ada.Send(language.With("language", tag)).Expect(http.StatusSeeOther)
			assert.Equal(t, tag, ada.Actor().Language, "a change of mind is no repeat")
		}
	})
}

func TestJoiningTwiceShowsTheSameCodesToThatBrowserAlone(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	link := "/join/" + rig.As[members.Invitation](in.Founder.Post("/invitations", rig.JSON{})).Code
	bea := in.Visitor()
	form := bea.Page(link).Form(link).With("handle", "bea", "password", rig.Password)
	slow := bea.Unanswered()
	first := bea.Send(form).Expect(http.StatusOK, "Welcome, bea", `class="copyable`)
	assert.Equal(t, first.Text, slow.Send(form).Text, "a second tap")
	slow.Page("/me").Expect(http.StatusOK, "bea")
	assert.Equal(t, first.Text, bea.Send(form).Text, "a reload")
	assert.Equal(t, "/", bea.Page(link).Expect(http.StatusSeeOther).Header.Get("Location"), "Back")
	in.Visitor().Send(form).Expect(http.StatusForbidden)
	in.Founder.Send(form).Expect(http.StatusForbidden)

	signOut := bea.Page("/me").Form("/sign-out")
	slow = bea.Unanswered()
	bea.Send(signOut).Expect(http.StatusSeeOther)
	slow.Send(signOut).Expect(http.StatusSeeOther)
	again := bea.Send(form)
	assert.GreaterOrEqual(t, again.Status, http.StatusBadRequest, "whoever uses the browser next gets nothing")
	assert.NotContains(t, again.Header.Get("Set-Cookie"), "_login")
}

func TestAnUploadIsARepeatOnlyWithTheSameFiles(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	ada := in.Founder
	draft := "/drafts/" + ada.Create("/drafts", rig.JSON{"title": "", "system": "", "observation": ""})
	form := ada.Page("/reports" + draft + "/images").Form("/images")
	send := func(status, pieces int, files ...[]byte) {
		t.Helper()
		form.Files = files
		ada.Send(form).Expect(status)
		assert.Len(t, rig.As[reports.Draft](ada.Get(draft)).Evidence, pieces)
	}
	small, large := mediatest.PNG(t, mediatest.Quadrants(8, 8)), mediatest.PNG(t, mediatest.Quadrants(16, 16))
	send(http.StatusSeeOther, 1, small)
	send(http.StatusSeeOther, 1, small)
	send(http.StatusConflict, 1, small, large)
	send(http.StatusUnprocessableEntity, 2, large, []byte("no image"))
	send(http.StatusUnprocessableEntity, 2, large, []byte("no image"))
}

func TestAKeyGetsItsOwnerTheFirstAnswerAgain(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada, bea, twin := in.Founder, in.Member("bea"), in.Twin()
		report := rig.JSON{"title": "zqwordsqz", "system": "Sample", "observation": "It happened.", "audience": "private"}
		keyed(bea, "1", "/reports", rig.JSON{}).Expect(http.StatusUnprocessableEntity)
		answers := atOnce(
			func() *rig.Response { return keyed(bea, "1", "/reports", report) },
			func() *rig.Response { return keyed(bea.At(twin), "1", "/reports", report) })
		for _, answer := range append(answers, keyed(bea, "1", "/reports", report)) {
			assert.Equal(t, answers[0].Text, answer.Expect(http.StatusCreated).Text)
		}
		keyed(bea, "1", "/moments", rig.JSON{"text": "Else"}).Expect(http.StatusUnprocessableEntity, "different request")
		keyed(bea, strings.Repeat("k", 256), "/reports", report).Expect(http.StatusUnprocessableEntity, "255")
		other := rig.NewClient(t, in.URL, rig.As[struct{ Token string }](bea.Post("/me/tokens", rig.JSON{"name": "Other"})).Token)
		assert.NotContains(t, keyed(other, "1", "/reports", report).Expect(http.StatusConflict).Text, "zqwordsqz")
		assert.Equal(t, 1, count(bea, "/reports"))
		assert.NotEqual(t, answers[0].Text, keyed(ada, "1", "/reports", report).Expect(http.StatusCreated).Text)

		join := "/join/" + rig.As[members.Invitation](ada.Post("/invitations", rig.JSON{})).Code
		newcomer := rig.JSON{"handle": "cai", "password": rig.Password}
		welcome := keyed(in.Visitor(), "1", join, newcomer).Expect(http.StatusCreated)
		assert.Equal(t, welcome.Text, keyed(in.Visitor(), "1", join, newcomer).Text)
		assert.GreaterOrEqual(t, keyed(in.Visitor(), "1", join, rig.JSON{"handle": "cai", "password": "a guess at the password"}).Status, http.StatusBadRequest)

		cai := in.Client(rig.As[members.Welcome](welcome))
		require.Len(t, stored(t, in), 3)
		for _, row := range stored(t, in) {
			assert.NotContains(t, string(row.Answer), "zqwordsqz")
			assert.NotContains(t, string(row.Answer), cai.Token)
		}
		cai.Delete("/me?confirm=cai").Expect(http.StatusNoContent)
		bea.Delete("/me?confirm=bea").Expect(http.StatusNoContent)
		require.Len(t, stored(t, in), 1, "erasure takes the answers")
		in.Advance(26 * time.Hour)
		assert.Empty(t, stored(t, in))
	})
}

func TestBackAfterFilingSaysWhatBecameOfTheDraft(t *testing.T) {
	ada := rig.Start(t, database.SQLite).Founder
	draft := models.DraftPath(models.ID(ada.Create("/drafts", rig.JSON{"title": "A title", "system": "Sample", "observation": "It happened."})))
	form := ada.Page(draft).Form("/reports/new")
	filed := ada.Send(form).Expect(http.StatusSeeOther).Header.Get("Location")
	assert.Equal(t, filed, ada.Send(form).Expect(http.StatusSeeOther).Header.Get("Location"))
	ada.Page(draft).Expect(http.StatusNotFound, "filed or discarded")
	ada.Send(form.With("observation", "Second thoughts")).Expect(http.StatusNotFound, "filed or discarded", "Second thoughts")
}
