package deciding

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/lists"
	"auditorium/models"
)

func TestSuspendingOpponentsDoesNotStopARecall(t *testing.T) {
	c := gather(t, 4)
	moderator, opponents := c.Founder, c.people[1:]
	suspensions := lists.Map(opponents, c.suspend)
	opponents[0].Post("/proposals", acceptance(moderator.Describe(nil))).Expect(http.StatusForbidden, "suspended")

	id := opponents[0].Create("/proposals", about(models.RecallModerator, moderator))
	opponents[0].Create("/proposals/"+id+"/remarks", rig.JSON{"text": "We were all suspended."})
	assert.Contains(t, notices(moderator, id), models.NoticeVoteAboutYou)
	c.poll(id, "nyyy")
	assert.False(t, moderator.Actor().IsModerator())
	moderator.Post("/moderation/acts", rig.JSON{"kind": "suspend", "target_kind": "member", "target": opponents[0].ID, "reason": "Again."}).
		Expect(http.StatusForbidden)

	c.Advance(0)
	election := string(openVotes(moderator)[0].ID)
	stand(opponents[1], election)
	for _, voter := range c.people {
		approve(voter, election, opponents[1])
	}
	assert.False(t, opponents[1].Actor().IsModerator(), "elected, but still suspended")
	opponents[1].Create("/moderation/acts/"+suspensions[1]+"/appeal", rig.JSON{"statement": "It was meant to stop the recall."})
	c.Advance(7 * day)
	assert.True(t, opponents[1].Actor().IsModerator(), "with no verdict the suspension falls")
	c.verify(moderator)
}

func TestTheLastModeratorLeaving(t *testing.T) {
	for way, leave := range map[string]func(moderator *rig.Client){
		"steps down":         func(m *rig.Client) { m.Post("/me/step-down", rig.JSON{"confirm": true}).Expect(http.StatusNoContent) },
		"erases the account": func(m *rig.Client) { m.Delete("/me?confirm=" + m.Handle).Expect(http.StatusNoContent) },
	} {
		t.Run(way, func(t *testing.T) {
			c := gather(t, 3, rig.WithCharter(`{"decisions": {"accept_description": {"decided_by": "moderators"}}}`))
			heir, other := c.people[1], c.people[2]
			leave(c.Founder)
			c.Advance(0)
			open := openVotes(heir)
			require.Len(t, open, 1)
			require.Equal(t, models.ElectModerators, open[0].Kind)

			everyday := heir.Proposal(heir.Create("/proposals", acceptance(heir.Describe(nil))))
			assert.Equal(t, models.DecidedByMembers, everyday.DecidedBy, "what moderators decided returns to the members")

			election := string(open[0].ID)
			stand(heir, election)
			approve(heir, election, heir)
			approve(other, election, heir)
			c.Advance(3 * day)
			assert.True(t, heir.Actor().IsModerator())
			c.verify(heir)
		})
	}
}

func TestRemovalWaitsForAnAppeal(t *testing.T) {
	c := gather(t, 5)
	accused := c.people[4]
	act := c.suspend(accused)
	accused.Create("/moderation/acts/"+act+"/appeal", rig.JSON{"statement": "I was quoting."})
	removal := c.decide(about(models.RemoveMember, accused), "yyyyn")
	assert.Equal(t, models.ProposalPassed, removal.State)
	assert.True(t, removal.Waiting)

	c.Advance(day)
	accused.Vote(accused.Create("/proposals", amendment(`{"minority": {"backings": 4}}`)), models.ChoiceYes)
	for _, juror := range c.people[1:3] {
		juror.Put("/moderation/acts/"+act+"/verdict", rig.JSON{"verdict": "uphold"}).Expect(http.StatusOK)
	}
	c.Advance(0)
	assert.False(t, accused.Actor().IsMember())
	accused.Get("/proposals/" + string(removal.ID)).Expect(http.StatusNotFound)
	accused.Page("/notifications").Expect(http.StatusOK, "The members have voted to remove you from the community.")
	accused.Get("/me/export").Expect(http.StatusOK)
	accused.Delete("/me?confirm=" + accused.Handle).Expect(http.StatusNoContent)
	assert.Equal(t, "Remove a former member from the community?", c.Founder.Proposal(string(removal.ID)).Question)
	c.verify(c.Founder)
}

func TestAVoteClosesWhenItsLastNonVoterErasesTheirAccount(t *testing.T) {
	c := gather(t, 3)
	id := c.Founder.Create("/proposals", acceptance(c.Founder.Describe(nil)))
	c.poll(id, "yy")
	c.people[2].Delete("/me?confirm=member2").Expect(http.StatusNoContent)
	c.Advance(0)
	assert.Equal(t, models.ProposalPassed, c.state(id))
	c.verify(c.Founder)
}

func TestInvitationsForNobodyAndHandlesThatMeanNobodyAreRefused(t *testing.T) {
	c := gather(t, 1)
	for _, field := range []string{"uses", "days"} {
		c.Founder.Post("/invitations", rig.JSON{field: 0}).Expect(http.StatusUnprocessableEntity, field)
		c.Founder.Submit("/invitations", "/invitations", url.Values{field: {"0"}}).Expect(http.StatusUnprocessableEntity, "This must be from 1 to")
	}
	join := "/join/" + rig.As[members.Invitation](c.Founder.Post("/invitations", rig.JSON{})).Code
	for _, handle := range []string{"Anonymous", "@anonymous", "_ANONYMOUS_", "Anonimo"} {
		c.Visitor().Post(join, rig.JSON{"handle": handle, "password": rig.Password}).Expect(http.StatusUnprocessableEntity, "posts with no name")
	}
	c.Visitor().Post(join, rig.JSON{"handle": "anonymouse", "password": rig.Password}).Expect(http.StatusCreated)
}
