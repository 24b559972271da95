package deciding

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/lists"
	"auditorium/models"
)

func TestAnElectionFillsItsSeatsForATerm(t *testing.T) {
	c := gather(t, 7, rig.WithCharter(`{"moderation": {"term": "720h"}}`))
	p := c.people
	id := p[1].Create("/proposals", rig.JSON{"kind": "elect_moderators", "stand": true})
	for _, candidate := range []*rig.Client{p[2], p[5], p[6]} {
		stand(candidate, id)
	}
	p[3].Put("/proposals/"+id+"/ballot", rig.JSON{"approve": []models.ID{p[3].ID}}).Expect(http.StatusUnprocessableEntity, "does not stand")
	approve(p[0], id, p[1])
	for _, voter := range p[1:4] {
		approve(voter, id, p[1], p[2])
	}
	approve(p[4], id, p[5])
	approve(p[5], id, p[5])
	assert.Zero(t, p[0].Proposal(id).Election.Candidates[0].Approvals, "nothing is counted before the close")
	approve(p[6], id, p[6])

	// The second seat goes to the two who have nobody yet, over the three who already have one.
	for i, want := range []bool{true, true, false, false, false, true, false} {
		assert.Equal(t, want, p[i].Actor().IsModerator(), p[i].Handle)
	}
	p[2].Get("/ledger?subject="+id).Expect(http.StatusOK, `"seed":"`+p[2].Proposal(id).Election.Seed+`"`, "The election of moderators closed.")
	p[2].Post("/proposals", rig.JSON{"kind": "elect_moderators"}).Expect(http.StatusConflict, "Every seat is taken")

	c.Advance(30 * day)
	assert.False(t, p[1].Actor().IsModerator())
	next := openVotes(p[2])
	require.Len(t, next, 1, "with every term over, an election opens by itself")
	assert.Equal(t, 3, p[2].Proposal(string(next[0].ID)).Election.Seats)
	c.verify(p[2])
}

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
	accused.Get("/me/export").Expect(http.StatusOK)
	accused.Delete("/me?confirm=" + accused.Handle).Expect(http.StatusNoContent)
	assert.Equal(t, "Remove a former member from the community?", c.Founder.Proposal(string(removal.ID)).Question)
	c.verify(c.Founder)
}

func TestARemovalDoesNotShowWhoAppealedAnonymously(t *testing.T) {
	c := gather(t, 5)
	author := c.people[4]
	report := author.Report(rig.JSON{"anonymous": true})
	act := c.Founder.Create("/moderation/acts", rig.JSON{"kind": "hide", "target_kind": "report", "target": report, "reason": "Rude."})
	author.Create("/moderation/acts/"+act+"/appeal", rig.JSON{"statement": "I was quoting."})
	assert.NotNil(t, c.decide(about(models.RemoveMember, author), "yyyyn").EnactedAt)
}

func TestVotersAreToldOfEachCandidateOnce(t *testing.T) {
	c := gather(t, 3)
	id := c.Founder.Create("/proposals", rig.JSON{"kind": "elect_moderators"})
	for range 3 {
		c.people[1].Put("/proposals/"+id+"/candidacy", rig.JSON{"standing": false}).Expect(http.StatusOK)
		stand(c.people[1], id)
	}
	assert.Len(t, c.Founder.Proposal(id).Election.Candidates, 1)
	assert.Equal(t, 1, strings.Count(c.people[2].Get("/notifications").Text, string(models.NoticeCandidate)))
}
