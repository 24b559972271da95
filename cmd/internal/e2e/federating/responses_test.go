package federating

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/replies"
	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/models"
)

func TestAResponseTravelsToTheOriginAndItsRetestsTravelBack(t *testing.T) {
	t.Parallel()
	s, desk := newScene(t, database.SQLite), rig.Start(t, database.SQLite)
	desk.Subscribe(s.Instance)
	said := models.Statement{Kind: models.ResponseFixed, Version: "v2: <b>&", Text: "Note: " + rig.Arabic}
	sent, err := desk.Responses.Respond(t.Context(), desk.Founder.Actor(), awaitReceived(t, desk, 1)[0].ID, responses.Draft{Statement: said})
	require.NoError(t, err)
	desk.Settle()
	assert.Empty(t, s.shown().Responses, "it waits for a moderator")
	address := desk.Site.URL(models.ResponsePath(sent.ID))
	assert.NotContains(t, fediverse.Fetch(desk, address).Expect(http.StatusOK, s.post).Text, "ada")

	held, err := database.One[models.Response](s.DB.Read(t.Context()).Where("held"))
	require.NoError(t, err)
	require.NoError(t, s.Responses.Rule(t.Context(), s.Founder.Actor(), held.ID, responses.Ruling{Admit: true}))
	_, err = s.Responses.Retest(t.Context(), s.Founder.Actor(), held.ID, responses.Retest{Outcome: models.RetestStillHappening, Text: "Stays here."})
	require.NoError(t, err)
	settle(s.Instance, desk)
	back := received(desk)[0].Responses
	require.Len(t, back, 1)
	assert.Equal(t, s.shown().Responses, back)
	assert.Equal(t, []any{said, handleOf(desk), 1}, []any{back[0].Statement, back[0].From, back[0].Retests.StillHappening})
	assert.Empty(t, desk.Traces("Stays here."))

	require.NoError(t, desk.Responses.Withdraw(t.Context(), desk.Founder.Actor(), sent.ID))
	settle(desk, s.Instance)
	assert.Equal(t, models.Statement{Kind: models.ResponseFixed}, received(desk)[0].Responses[0].Statement)
	fediverse.Fetch(desk, address).Expect(http.StatusGone)
}

func TestResponsesThatAreNotTaken(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(showReplies))
	response := func(said rig.JSON) rig.JSON {
		note := s.stranger.Reply(s.post, "Plain words.")
		note["response"] = said
		return note
	}
	s.stranger.Post(s.Instance, s.stranger.Activity("Create", response(rig.JSON{"kind": "fixed"}))).Expect(http.StatusUnprocessableEntity, "version")
	direct, overtaken := response(rig.JSON{"kind": "acknowledged"}), response(rig.JSON{"kind": "acknowledged"})
	direct["to"] = fediverse.Community(s.Instance)
	s.stranger.Send(s.Instance, "Delete", overtaken["id"])
	for _, note := range []rig.JSON{direct, overtaken, response(rig.JSON{"kind": "of a later version"})} {
		s.stranger.Send(s.Instance, "Create", note)
	}
	assert.Empty(t, s.shown().Responses)
	assert.Equal(t, []string{"Plain words."}, s.replies(), "one of an unknown kind is still a reply")
}

func TestAModeratorRecognisesAReplyAsAResponse(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	reply := s.stranger.Reply(s.post, "<p>Fixed in 5.1.</p>")
	s.stranger.Send(s.Instance, "Create", reply)
	held := s.review(replies.StateHeld)[0]
	recognise, reading := "/replies/"+string(held.ID)+"/recognise", rig.JSON{"kind": "fixed", "version": "5.1"}

	s.Member("bea").Post(recognise, reading).Expect(http.StatusForbidden)
	s.Founder.Post(recognise, rig.JSON{"kind": "fixed"}).Expect(http.StatusUnprocessableEntity, "version")
	assert.Empty(t, s.replies())
	s.Founder.Post(recognise, reading).Expect(http.StatusNoContent)
	s.Founder.Post(recognise, reading).Expect(http.StatusConflict)
	assert.True(t, s.review(replies.StateShown)[0].Response)
	assert.Equal(t, findings.FixClaimed, s.shown().Status)
	assert.Equal(t, []any{held.Author.Handle, false}, []any{s.shown().Responses[0].From, s.shown().Responses[0].Verified})

	s.stranger.Send(s.Instance, "Update", edited(reply, "<p>Mostly fixed.</p>", 1))
	assert.Equal(t, "Fixed in 5.1.", s.shown().Responses[0].Text, "an edit waits for a moderator here too")
	s.decide(held, replies.StateShown)
	assert.Equal(t, "Mostly fixed.", s.shown().Responses[0].Text)

	rule := s.Founder.Create("/peer-rules", rig.JSON{"domain": s.stranger.URL})
	assert.Empty(t, s.shown().Responses)
	s.Founder.Delete("/peer-rules/" + rule).Expect(http.StatusNoContent)
	s.stranger.Send(s.Instance, "Delete", reply["id"])
	assert.Empty(t, s.shown().Responses)
}
