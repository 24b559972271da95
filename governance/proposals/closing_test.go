package proposals_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestWhenNobodyVotes(t *testing.T) {
	a := gather(t, 9, `{"decisions": {"amend_charter": {"duration": "72h"}}}`)
	ignored, lone := a.propose(acceptance(a.describe())), a.propose(acceptance(a.describe()))
	coup, thin := a.propose(amendment(`{"moderation": {"seats": 1}}`)), a.propose(amendment(`{"moderation": {"seats": 2}}`))
	a.poll(lone, "y")
	a.poll(coup, "y")
	a.poll(thin, "yaa")

	a.Advance(3 * day)
	for _, id := range []models.ID{ignored, lone, coup} {
		assert.True(t, a.vote(id).Extended)
		assert.Equal(t, models.ProposalOpen, a.vote(id).State)
	}
	assert.Contains(t, a.notices(a.people[8], models.ProposalPath(coup)), models.NoticeVoteExtended)
	assert.Equal(t, models.ProposalFailed, a.vote(thin).State, "abstentions make a quorum, but not an amendment")

	a.Advance(3 * day)
	assert.Equal(t, models.ProposalFailed, a.vote(ignored).State)
	assert.Equal(t, models.ProposalPassed, a.vote(lone).State, "an everyday matter is decided by those who came")
	assert.Equal(t, models.ProposalLapsed, a.vote(coup).State)
	assert.Equal(t, 1, a.Rules().Version)
	a.verify()
}

func TestOfTwoConflictingAmendmentsTheSecondIsStale(t *testing.T) {
	a := gather(t, 3)
	first := a.propose(amendment(`{"content": {"widest_audience": "members"}}`))
	second := a.propose(amendment(`{"content": {"default_audience": "public"}}`))
	a.poll(first, "yyn")
	a.poll(second, "yyn")
	a.Advance(7 * day)

	assert.Equal(t, models.ProposalStale, a.vote(second).State)
	assert.Contains(t, a.notices(a.people[1], models.ProposalPath(second)), models.NoticeVoteStale)
	now := a.Rules()
	assert.Equal(t, 2, now.Version)
	assert.Equal(t, []models.Audience{"members", "members"}, []models.Audience{now.Content.WidestAudience, now.Content.DefaultAudience})
	outdated := amendment(`{"minority": {"backings": 1}}`)
	outdated.CharterVersion = 1
	Refused(t, a.tryToPropose(a.Founder, outdated), models.KindConflict, "now version 2")
	a.verify()
}

func TestABallotAtTheMomentOfClosingIsCountedOrRefused(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		a := gatherOn(t, dialect, 16)
		id := a.propose(acceptance(a.describe()))
		a.poll(id, "yyyy")
		racers, tardy := a.people[4:15], a.people[15]
		ballots, refusals := make([]models.Ballot, len(racers)), make([]error, len(racers))
		var race sync.WaitGroup
		deadline := sync.OnceFunc(func() { // It falls when the first racer is answered, with the others on their way.
			a.Clock.Advance(3 * day)
			assert.NoError(t, a.votes.Advance(t.Context()))
		})
		for i, racer := range racers {
			race.Go(func() {
				ballots[i], refusals[i] = a.cast(racer, id, models.ChoiceNo)
				deadline()
			})
		}
		race.Wait()

		counted, accepted := Must(a.votes.Ballots(t.Context(), tardy.Actor(), id))(t), 0
		for i, refusal := range refusals {
			if refusal != nil {
				Refused(t, refusal, models.KindConflict, "has closed")
				continue
			}
			accepted++
			assert.Contains(t, counted, ballots[i], "a receipt is a promise")
		}
		assert.Equal(t, &models.Totals{Yes: 4, No: accepted}, a.vote(id).Totals)

		// The deadline holds even before the sweep comes to it.
		next := a.propose(acceptance(a.describe()))
		a.poll(next, "yyyy")
		a.Clock.Advance(3 * day)
		Refused(t, Err(a.cast(tardy, next, models.ChoiceNo)), models.KindConflict, "has closed")
		a.verify()
	})
}

func TestAVoteClosesWhenItsLastNonVoterIsRemoved(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		a := gatherOn(t, dialect, 4)
		leaver := a.people[3]
		awaited, alsoAwaitsAnother := a.propose(acceptance(a.describe())), a.propose(acceptance(a.describe()))
		a.poll(awaited, "yyn")
		a.poll(alsoAwaitsAnother, "yy")
		a.decide(about(models.RemoveMember, leaver), "yyyn")
		a.Advance(0)

		assert.Equal(t, &models.Totals{Yes: 2, No: 1}, a.vote(awaited).Totals)
		assert.Equal(t, models.ProposalOpen, a.vote(alsoAwaitsAnother).State)
		assert.Equal(t, []models.NoticeKind{models.NoticeRemoved}, a.notices(leaver, "/me/data"))
		a.verify()
	})
}
