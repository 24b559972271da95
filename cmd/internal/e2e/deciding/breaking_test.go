package deciding

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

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
