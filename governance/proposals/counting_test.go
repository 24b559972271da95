package proposals_test

import (
	"crypto/sha256"
	"encoding/hex"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/governance/tally"
	"auditorium/internal/database"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestFortyJoinedEightVoteAndSevenToOnePasses(t *testing.T) {
	a := gather(t, 40)
	description := a.describe()
	id := a.propose(acceptance(description))
	a.poll(id, "yyyyyyy")
	objector, silent := a.people[7], a.people[8]
	first, changed := Must(a.cast(objector, id, models.ChoiceYes))(t), Must(a.cast(objector, id, models.ChoiceNo))(t)
	assert.Equal(t, first.Receipt, changed.Receipt)

	open := a.seenBy(silent, id)
	assert.Equal(t, []int{40, 7}, []int{open.Electorate, open.Quorum})
	assert.Nil(t, open.Totals)
	Refused(t, Err(a.votes.Ballots(t.Context(), silent.Actor(), id)), models.KindConflict)
	a.Advance(2*day + 7*time.Hour)
	a.Advance(17 * time.Hour)

	closed := a.seenBy(objector, id)
	assert.Equal(t, models.ProposalPassed, closed.State)
	assert.Equal(t, &models.Totals{Yes: 7, No: 1}, closed.Totals)
	assert.False(t, closed.Extended)
	assert.Equal(t, models.StandingAccepted, a.description(description).Standing)
	for _, member := range []Person{objector, silent} { // Told alike, or the notices would show who had voted.
		assert.ElementsMatch(t, []models.NoticeKind{models.NoticeVoteResult, models.NoticeVoteClosing, models.NoticeVoteOpened},
			a.notices(member, models.ProposalPath(id)))
	}

	assert.Nil(t, closed.Ballot)
	assert.Zero(t, Must(database.Count(a.Read().Model(&models.Voter{})))(t), "the close destroys the link between ballots and members")
	recount := Must(a.votes.Recount(t.Context(), silent.Actor(), id))(t)
	changed.Approved = nil
	assert.Contains(t, recount.Ballots, changed)
	assert.Empty(t, recount.Faults)
	list, closing := sha256.Sum256(tally.List(recount.Ballots)), a.entries(id)[1]
	assert.Equal(t, hex.EncodeToString(list[:]), closing.Details["ballots"])
	assert.Contains(t, closing.Sentence, "passed: 7 yes, 1 no, 0 abstaining")
}

func TestEachRuleAndEachElectorateDecides(t *testing.T) {
	a := gather(t, 5)
	for _, try := range []struct {
		decision, ballots string
		want              models.ProposalState
	}{
		{`{"rule": "supermajority"}`, "yyynn", models.ProposalFailed},
		{"", "yynaa", models.ProposalPassed},
		{`{"rule": "consent"}`, "yyyyn", models.ProposalFailed},
		{"", "aaaaa", models.ProposalPassed},
		{`{"rule": "majority"}`, "yynna", models.ProposalFailed},
		{"", "yyynn", models.ProposalPassed},
		{`{"decided_by": "moderators"}`, "y", models.ProposalPassed},
	} {
		if try.decision != "" {
			a.decide(amendment(`{"decisions": {"accept_description": `+try.decision+`}}`), "yyyyy")
		}
		assert.Equal(t, try.want, a.decide(acceptance(a.describe()), try.ballots).State, try)
	}

	member, description := a.people[1], a.describe()
	Refused(t, a.tryToPropose(member, publication(description)), models.KindForbidden, "each needs its own vote")
	Refused(t, Err(a.cast(member, a.propose(acceptance(description)), models.ChoiceYes)), models.KindForbidden, "were moderators when it opened")
	a.verify()
}

func TestAccountsMadeDuringAVoteHaveNoBallot(t *testing.T) {
	a := gather(t, 3)
	id := a.propose(acceptance(a.describe()))
	late := a.Member("late")
	Refused(t, Err(a.cast(late, id, models.ChoiceYes)), models.KindForbidden, "when it opened")
	a.poll(id, "ynn")
	assert.Equal(t, models.ProposalFailed, a.vote(id).State)

	puppet := a.Newcomer("puppet")
	next := a.propose(acceptance(a.describe()))
	assert.True(t, a.seenBy(late, next).CanVote)
	assert.False(t, a.seenBy(puppet, next).CanVote, "made just before the vote, and so not yet established")
}

func TestACommunityOfOneGovernsItself(t *testing.T) {
	a := gather(t, 1)
	only, description := a.Founder, a.describe()
	a.decide(publication(description), "y")
	assert.NotEmpty(t, a.description(description).Finding)
	a.decide(amendment(`{"membership": {"admission": "open"}}`), "y")
	assert.Equal(t, 2, a.Rules().Version)
	assert.Equal(t, models.ProposalStale, a.decide(about(models.RemoveMember, only), "y").State, "the last member is never removed")

	a.Advance(366 * day)
	election := a.openVotes()[0].ID
	a.stand(election, only)
	a.approve(only, election, only)
	assert.True(t, only.Actor().IsModerator())
	a.verify()
}
