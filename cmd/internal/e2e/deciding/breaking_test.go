package deciding

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestACommunityOfOneGovernsItself(t *testing.T) {
	c := gather(t, 1)
	only := c.Founder
	assert.NotEmpty(t, rig.Publish(only.Describe(nil), only))
	c.amend(`{"membership": {"admission": "open"}}`)
	assert.Equal(t, 2, c.charter().Version)
	assert.Equal(t, models.ProposalStale, c.decide(about(models.RemoveMember, only), "y").State, "the last member is never removed")

	c.Advance(366 * day)
	election := string(openVotes(only)[0].ID)
	stand(only, election)
	approve(only, election, only)
	assert.True(t, only.Actor().IsModerator())
	c.verify(only)
}

func TestWhenNobodyVotes(t *testing.T) {
	c := gather(t, 9, rig.WithCharter(`{"decisions": {"amend_charter": {"duration": "72h"}}}`))
	propose := func(motion rig.JSON) string { return c.Founder.Create("/proposals", motion) }
	ignored, lone := propose(acceptance(c.Founder.Describe(nil))), propose(acceptance(c.Founder.Describe(nil)))
	coup, thin := propose(amendment(`{"moderation": {"seats": 1}}`)), propose(amendment(`{"moderation": {"seats": 2}}`))
	c.poll(lone, "y")
	c.poll(coup, "y")
	c.poll(thin, "yaa")

	c.Advance(3 * day)
	for _, id := range []string{ignored, lone, coup} {
		assert.True(t, c.Founder.Proposal(id).Extended)
		assert.Equal(t, models.ProposalOpen, c.state(id))
	}
	assert.Contains(t, notices(c.people[8], coup), models.NoticeVoteExtended)
	assert.Equal(t, models.ProposalFailed, c.state(thin), "abstentions make a quorum, but not an amendment")

	c.Advance(3 * day)
	assert.Equal(t, models.ProposalFailed, c.state(ignored))
	assert.Equal(t, models.ProposalPassed, c.state(lone), "an everyday matter is decided by those who came")
	assert.Equal(t, models.ProposalLapsed, c.state(coup))
	assert.Equal(t, 1, c.charter().Version)
	c.verify(c.Founder)
}

func TestAccountsMadeDuringAVoteHaveNoBallot(t *testing.T) {
	c := gather(t, 3)
	id := c.Founder.Create("/proposals", acceptance(c.Founder.Describe(nil)))
	late := c.Member("late")
	require.True(t, late.Actor().Established, "in the founding days, only the frozen electorate keeps them out")
	late.Put("/proposals/"+id+"/ballot", rig.JSON{"choice": "yes"}).Expect(http.StatusForbidden, "when it opened")
	c.poll(id, "ynn")
	assert.Equal(t, models.ProposalFailed, c.state(id))

	c.Advance(15 * day)
	puppet := c.Member("puppet")
	next := c.Founder.Create("/proposals", acceptance(c.Founder.Describe(nil)))
	assert.True(t, late.Proposal(next).CanVote)
	assert.False(t, puppet.Proposal(next).CanVote, "made just before the vote, and so not yet established")
}

func TestOfTwoConflictingAmendmentsTheSecondIsStale(t *testing.T) {
	c := gather(t, 3)
	first := c.Founder.Create("/proposals", amendment(`{"content": {"widest_audience": "members"}}`))
	second := c.Founder.Create("/proposals", amendment(`{"content": {"default_audience": "public"}}`))
	c.poll(first, "yyn")
	c.poll(second, "yyn")
	c.Advance(7 * day)

	assert.Equal(t, models.ProposalStale, c.state(second))
	assert.Contains(t, notices(c.people[1], second), models.NoticeVoteStale)
	now := c.charter()
	assert.Equal(t, 2, now.Version)
	assert.Equal(t, []models.Audience{"members", "members"}, []models.Audience{now.Content.WidestAudience, now.Content.DefaultAudience})
	c.Founder.Post("/proposals", rig.JSON{"kind": "amend_charter", "charter_version": 1, "charter": rig.JSON{"minority": rig.JSON{"backings": 1}}}).
		Expect(http.StatusConflict, "now version 2")
	c.verify(c.Founder)
}

func TestABallotAtTheMomentOfClosingIsCountedOrRefused(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := gatherOn(t, dialect, 16)
		id := c.Founder.Create("/proposals", acceptance(c.Founder.Describe(nil)))
		c.poll(id, "yyyy")
		racers, tardy := c.people[4:15], c.people[15]
		answers := make([]*rig.Response, len(racers))
		var race sync.WaitGroup
		deadline := sync.OnceFunc(func() { // It falls when the first racer is answered, with the others on their way.
			c.Clock.Advance(3 * day)
			assert.NoError(t, c.Proposals.Advance(t.Context()))
		})
		for i, racer := range racers {
			race.Go(func() {
				var err error
				answers[i], err = racer.Try(http.MethodPut, api.Prefix+"/proposals/"+id+"/ballot", rig.JSON{"choice": "no"})
				assert.NoError(t, err)
				deadline()
			})
		}
		race.Wait()

		counted := rig.Items[models.Ballot](tardy.Get("/proposals/" + id + "/ballots"))
		accepted := 0
		for _, answer := range answers {
			if answer.Status != http.StatusOK {
				answer.Expect(http.StatusConflict, "has closed")
				continue
			}
			accepted++
			assert.Contains(t, counted, rig.As[models.Ballot](answer), "a receipt is a promise")
		}
		assert.Equal(t, &models.Totals{Yes: 4, No: accepted}, tardy.Proposal(id).Totals)

		// The deadline holds even before the sweep comes to it.
		next := c.Founder.Create("/proposals", acceptance(c.Founder.Describe(nil)))
		c.poll(next, "yyyy")
		c.Clock.Advance(3 * day)
		tardy.Put("/proposals/"+next+"/ballot", rig.JSON{"choice": "no"}).Expect(http.StatusConflict, "has closed")
		c.verify(tardy)
	})
}

func TestTwoProcessesCloseAVoteOnce(t *testing.T) {
	c := gatherOn(t, database.Postgres, 4, rig.WithCharter(`{"decisions": {"amend_charter": {"delay": "0s"}}}`))
	processes := []*rig.Instance{c.Instance, c.Twin()}
	id := c.Founder.Create("/proposals", amendment(`{"minority": {"backings": 4}}`))
	c.poll(id, "yyn")
	c.Clock.Advance(7 * day)
	var race sync.WaitGroup
	for n := range 8 {
		race.Go(func() { assert.NoError(t, processes[n%2].Proposals.Advance(t.Context())) })
	}
	race.Wait()

	assert.Equal(t, []models.EntryKind{
		models.EntryProposalEnacted, models.EntryCharterAmended, models.EntryProposalClosed, models.EntryProposalOpened,
	}, c.recorded(id))
	assert.Equal(t, 2, c.charter().Version)
	assert.ElementsMatch(t, []models.NoticeKind{models.NoticeVoteResult, models.NoticeVoteOpened}, notices(c.people[3], id))
	c.verify(c.Founder)
}

func TestTheServerIsDownAtTheDeadline(t *testing.T) {
	c := gather(t, 4)
	quorate := c.Founder.Create("/proposals", rig.JSON{"kind": "accept_description", "description": c.Founder.Describe(nil), "publish": true})
	short := c.Founder.Create("/proposals", about(models.RecallModerator, c.Founder))
	c.poll(quorate, "yy")
	c.Stop()
	c.Clock.Advance(20 * day)
	c.Restart()

	rig.Eventually(t, "the votes to move on", func() bool { return c.state(quorate) == models.ProposalPassed && c.Founder.Proposal(short).Extended })
	assert.Equal(t, []models.EntryKind{models.EntryProposalEnacted, models.EntryProposalClosed, models.EntryProposalOpened}, c.recorded(quorate))
	assert.Len(t, rig.Items[rig.JSON](c.Visitor().Get("/findings")), 1)
	assert.WithinDuration(t, c.Clock.Now().Add(3*day), c.Founder.Proposal(short).ClosesAt, time.Hour, "the outage is not taken from the voters")
	c.verify(c.Founder)
}
