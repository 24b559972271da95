package publishing

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/desk"
	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestResponsesQuestionsAndRetests(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		p := publish(in, "A finding", rig.JSON{})
		path := "/findings/" + p.finding
		ada, bea, guest, stranger, visitor := in.Founder, in.Member("beatrix"), in.Practitioner("guest"), in.Practitioner("stranger"), in.Visitor()
		finding := func() findings.Finding { return rig.As[findings.Finding](visitor.Get(path)) }
		in.Advance(48 * time.Hour)

		bea.Post(path+"/responses", rig.JSON{"kind": "acknowledged"}).Expect(http.StatusForbidden)
		visitor.Post(path+"/responses", rig.JSON{"kind": "acknowledged"}).Expect(http.StatusUnauthorized)
		guest.Post(path+"/responses", rig.JSON{"kind": "declined"}).Expect(http.StatusUnprocessableEntity, "Say why")
		guest.Submit(path, path+"/responses", url.Values{"kind": {"fixed"}, "text": {"Typed with care."}, "_form": {path + "/responses#"}}).
			Expect(http.StatusUnprocessableEntity, "Name the version", "Typed with care.")

		question := guest.Create(path+"/responses", rig.JSON{"kind": "question", "text": "Was memory on?"})
		assert.Equal(t, findings.Unanswered, finding().Status)
		ada.Page("/notifications").Expect(http.StatusOK, "A practitioner has asked")
		guest.Post("/responses/"+question+"/answers", rig.JSON{"text": "Yes"}).Expect(http.StatusForbidden)
		bea.Post("/responses/"+question+"/retests", rig.JSON{"outcome": "fixed"}).Expect(http.StatusConflict)
		bea.Create("/responses/"+question+"/answers", rig.JSON{"text": "It was on."})
		guest.Page("/notifications").Expect(http.StatusOK, "A member has answered")
		assert.NotContains(t, guest.Page(path).Expect(http.StatusOK, "It was on.").Text, bea.Handle)

		claim := guest.Create(path+"/responses", rig.JSON{"kind": "fixed", "version": "2.1"})
		bea.Page("/notifications").Expect(http.StatusOK, "try again")
		assert.False(t, finding().Responses[1].Verified)
		rig.Pass(rig.JSON{"kind": "recognise_speaker", "response": claim, "developer": "OpenAI"}, ada, bea)
		visitor.Page(path).Expect(http.StatusOK, "Fix claimed by OpenAI")
		stranger.Create(path+"/responses", rig.JSON{"kind": "declined", "text": "No."})
		assert.Equal(t, findings.FixClaimed, finding().Status, "a stranger does not displace the developer")

		retests := "/responses/" + claim + "/retests"
		guest.Post(retests, rig.JSON{"outcome": "fixed"}).Expect(http.StatusForbidden)
		bea.Post(retests, rig.JSON{"outcome": "fixed", "report": p.report}).Expect(http.StatusUnprocessableEntity, "of your own")
		for range 2 {
			bea.Create(retests, rig.JSON{"outcome": "fixed"})
		}
		assert.Equal(t, findings.Retests{Fixed: 1, Verdict: findings.FixClaimed}, *finding().Responses[1].Retests, "one member counts once")
		ada.Create(retests, rig.JSON{"outcome": "fixed", "report": p.report})
		record := rig.As[desk.Record](visitor.Get("/systems/gpt-4o"))
		assert.Equal(t, []int{1, 1, 1, 1}, []int{record.Findings, record.Answered, record.ByDeveloper, record.ConfirmedFixed})
		visitor.Page("/systems/chatgpt").Expect(http.StatusOK, "First answered after 2 days.", "Confirmed fixed (retests: 2 fixed, 0 still happening)")

		retest := bea.Create(retests, rig.JSON{"outcome": "still_happening", "text": "For members only."})
		assert.Equal(t, findings.Retests{Fixed: 1, StillHappening: 1, Verdict: findings.StillHappening}, *finding().Responses[1].Retests)
		assert.NotContains(t, guest.Page(path).Text, "For members only.")
		ada.Page(path).Expect(http.StatusOK, "For members only.")
		stranger.Delete("/responses/" + claim).Expect(http.StatusNotFound)
		guest.Delete("/responses/" + claim).Expect(http.StatusNoContent)
		assert.Equal(t, findings.StillHappening, finding().Status, "taking back the claim does not take back the verdict")
		ada.Delete("/retests/" + retest).Expect(http.StatusNotFound)
		bea.Delete("/retests/" + retest).Expect(http.StatusNoContent)
		assert.Equal(t, findings.Declined, finding().Status)

		speakers := rig.Items[responses.Speaker](visitor.Get("/speakers"))
		require.Len(t, speakers, 1)
		assert.Empty(t, speakers[0].Name, "they asked for no credit")
		rig.Pass(rig.JSON{"kind": models.RecogniseSpeaker, "response": speakers[0].ID}, ada, bea)
		visitor.Page("/practitioners").Expect(http.StatusOK, "Nobody is recognised so far.")
	})
}

func TestErasureTakesResponsesAndRetestsBackFromBothServers(t *testing.T) {
	home := rig.Start(t, database.SQLite, rig.WithCharter(`{"federation": {"hold_replies": false}}`))
	team := startDesk(t, home)
	path := "/findings/" + publish(home, "A finding", rig.JSON{}).finding
	copied := "/findings/" + string(team.Founder.AwaitFindings("the finding", func(list []findings.Finding) bool { return len(list) == 1 })[0].ID)
	shows := func(text string, wanted bool) {
		t.Helper()
		rig.Eventually(t, "both servers to agree on "+text, func() bool {
			return strings.Contains(home.Visitor().Get(path).Text, text) == wanted && strings.Contains(team.Visitor().Get(copied).Text, text) == wanted
		})
	}
	engineer, tester := team.Member("engineer"), home.Member("tester")
	engineer.Create(copied+"/responses", rig.JSON{"kind": "fixed", "version": "2", "text": "zqclaimqz"})
	shows("zqclaimqz", true)
	claim := rig.As[findings.Finding](tester.Get(path)).Responses[0].ID
	tester.Create("/responses/"+string(claim)+"/retests", rig.JSON{"outcome": "still_happening", "text": "zqretestqz", "shareable": true})
	shows("zqretestqz", true)

	engineer.Delete("/me?confirm=engineer").Expect(http.StatusNoContent)
	shows("zqclaimqz", false)
	shows(`"status":"still_happening"`, true)
	tester.Delete("/me?confirm=tester").Expect(http.StatusNoContent)
	shows("zqretestqz", false)
	shows(`"status":"unanswered"`, true)
}
