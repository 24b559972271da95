package proposals_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/governance/members"
	"auditorium/governance/moderation"
	"auditorium/governance/proposals"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

var election = models.Motion{Kind: models.ElectModerators}

func TestAnElectionFillsItsSeatsForATerm(t *testing.T) {
	a := gather(t, 7, `{"moderation": {"term": "720h"}}`)
	p := a.people
	id := Must(a.votes.Propose(t.Context(), p[1].Actor(), models.Motion{Kind: models.ElectModerators, Stand: true}))(t).ID
	a.stand(id, p[2], p[5], p[6])
	Refused(t, Err(a.votes.Cast(t.Context(), p[3].Actor(), id, proposals.Vote{Approve: []models.ID{p[3].ID}})), models.KindInvalid, "does not stand")
	a.approve(p[0], id, p[1])
	for _, voter := range p[1:4] {
		a.approve(voter, id, p[1], p[2])
	}
	a.approve(p[4], id, p[5])
	a.approve(p[5], id, p[5])
	assert.Zero(t, a.vote(id).Election.Candidates[0].Approvals, "nothing is counted before the close")
	a.approve(p[6], id, p[6])

	// The second seat goes to the two who have nobody yet, over the three who already have one.
	for i, want := range []bool{true, true, false, false, false, true, false} {
		assert.Equal(t, want, p[i].Actor().IsModerator(), p[i].Handle)
	}
	closing := a.entries(id)[1]
	assert.Equal(t, a.vote(id).Election.Seed, closing.Details["seed"])
	assert.Contains(t, closing.Sentence, "The election of moderators closed.")
	assert.NotContains(t, JSON(t, a.vote(id))+JSON(t, a.entries("")), "by_lot")
	Refused(t, a.tryToPropose(p[2], election), models.KindConflict, "Every seat is taken")

	a.Advance(30 * day)
	assert.False(t, p[1].Actor().IsModerator())
	next := a.openVotes()
	require.Len(t, next, 1, "with every term over, an election opens by itself")
	assert.Equal(t, 3, a.vote(next[0].ID).Election.Seats)
	a.verify()
}

func TestASeatIsSaidToBeByLotOnlyWhenSomeoneLostTheDraw(t *testing.T) {
	for name, try := range map[string]struct{ candidates, byLot int }{"two tie for two seats": {2, 0}, "three tie for two seats": {3, 2}} {
		t.Run(name, func(t *testing.T) {
			a := gather(t, 4)
			id, candidates := a.propose(election), a.people[1:1+try.candidates]
			a.stand(id, candidates...)
			for _, voter := range a.people {
				a.approve(voter, id, candidates...)
			}
			byLot := 0
			for _, candidate := range a.vote(id).Election.Candidates {
				if candidate.ByLot {
					byLot++
					assert.Equal(t, []string{candidate.Handle + " was elected a moderator, by lot after a tie."}, a.sentences(candidate.ID))
				}
			}
			assert.Equal(t, try.byLot, byLot)
			a.verify()
		})
	}
}

func TestVotersAreToldOfEachCandidateOnce(t *testing.T) {
	a := gather(t, 3)
	id := a.propose(election)
	for range 3 {
		Must(a.votes.Stand(t.Context(), a.people[1].Actor(), id, proposals.Candidacy{}))(t)
		a.stand(id, a.people[1])
	}
	assert.Len(t, a.vote(id).Election.Candidates, 1)
	assert.ElementsMatch(t, []models.NoticeKind{models.NoticeVoteOpened, models.NoticeCandidate}, a.notices(a.people[2], models.ProposalPath(id)))
}

func TestARecalledModeratorIsToldAndTheirGroupLinkStaysDead(t *testing.T) {
	a := gather(t, 3)
	ada, inviting := a.Founder, &members.Service{DB: a.DB, Site: a.Site, Policy: a.Policy}
	Must(inviting.Invite(t.Context(), ada.Actor(), members.InvitationRequest{Uses: new(50)}))(t)
	personal := Must(inviting.Invite(t.Context(), ada.Actor(), members.InvitationRequest{}))(t)

	recall := a.decide(about(models.RecallModerator, ada), "nyy")
	assert.Contains(t, a.notices(ada, models.ProposalPath(recall.ID)), models.NoticeRecalled)
	a.Advance(0)
	id := a.openVotes()[0].ID
	a.stand(id, ada)
	for _, voter := range a.people {
		a.approve(voter, id, ada)
	}
	require.True(t, ada.Actor().IsModerator())
	working := Must(inviting.Invitations(t.Context(), ada.Actor(), models.Paging{}))(t).Items
	require.Len(t, working, 1)
	assert.Equal(t, personal.ID, working[0].ID)
}

func TestARemovalDoesNotShowWhoAppealedAnonymously(t *testing.T) {
	a := gather(t, 5)
	author := a.people[4]
	act := a.hide(models.TargetReport, a.report(author, reports.Filing{Anonymous: true}))
	Must(a.moderation.Appeal(t.Context(), author.Actor(), act, moderation.Plea{Statement: "I was quoting."}))(t)
	assert.NotNil(t, a.decide(about(models.RemoveMember, author), "yyyyn").EnactedAt)
}
