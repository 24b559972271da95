package tally_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/governance/tally"
	"auditorium/models"
	"auditorium/policies/charter/chartertest"
)

func TestQuorum(t *testing.T) {
	for active, want := range map[int]int{0: 1, 1: 1, 2: 2, 3: 2, 4: 2, 5: 3, 9: 3, 10: 4, 40: 7, 1000: 32} {
		assert.Equal(t, want, tally.Quorum(active, 0), "%d active", active)
	}
	assert.Equal(t, 10, tally.Quorum(40, 10))
	assert.Equal(t, 21, tally.Quorum(40, 100), "no charter asks for more than a bare majority")
}

// reference says the rules as the manual does, in shares rather than in whole numbers.
func reference(kind models.ProposalKind, rule models.Rule, quorum int, choices []models.Choice) models.ProposalState {
	var yes, no float64
	for _, choice := range choices {
		switch choice {
		case models.ChoiceYes:
			yes++
		case models.ChoiceNo:
			no++
		}
	}
	everyday := []models.ProposalKind{"accept_description", "publish_finding", "admit_member", "recognise_speaker"}
	if len(choices) < quorum && !slices.Contains(everyday, kind) {
		return models.ProposalLapsed
	}
	share := yes / (yes + no) // NaN with neither, which is above no threshold.
	passes := map[models.Rule]bool{"majority": share > 0.5, "supermajority": share > 2.0/3-1e-9, "consent": no == 0}[rule]
	if kind == "amend_charter" || kind == "remove_member" {
		passes = passes && yes > float64(quorum)/2
	}
	if passes {
		return models.ProposalPassed
	}
	return models.ProposalFailed
}

func TestTalliesAgreeWithASimpleReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	kinds := slices.DeleteFunc(models.ProposalKinds(), func(k models.ProposalKind) bool { return k == models.ElectModerators })
	seen := map[models.ProposalState]int{}
	for range 20_000 {
		proposal := models.Proposal{
			Kind: chartertest.Pick(random, kinds...), Quorum: 1 + random.IntN(9),
			Rule: chartertest.Pick(random, models.RuleMajority, models.RuleSupermajority, models.RuleConsent),
		}
		choices := make([]models.Choice, random.IntN(14))
		ballots := make([]models.Ballot, len(choices))
		for i := range choices {
			choices[i] = chartertest.Pick(random, append(models.Choices(), models.ChoiceYes)...)
			ballots[i].Choice = choices[i]
		}
		result := tally.Close(proposal, ballots)
		require.Equal(t, reference(proposal.Kind, proposal.Rule, proposal.Quorum, choices), result.State,
			"%s by %s with a quorum of %d: %v", proposal.Kind, proposal.Rule, proposal.Quorum, choices)
		require.Equal(t, len(choices), result.Cast())
		seen[result.State]++
	}
	assert.Len(t, seen, 3, "the draws reach every result")
}

func approving(count int, candidates ...models.ID) []models.Ballot {
	return slices.Repeat([]models.Ballot{{Choice: models.ChoiceYes, Approved: candidates}}, count)
}

func TestALargeMinorityWinsASeat(t *testing.T) {
	election := models.Election{Seats: 3, Candidates: []models.ID{"a1", "a2", "a3", "b"}}
	elected := tally.Elect(election, 1, slices.Concat(approving(6, "a1", "a2", "a3"), approving(4, "b")))
	require.Len(t, elected, 3)
	assert.Equal(t, models.ID("b"), elected[1])
}

func TestATieIsDecidedByTheSeedAlone(t *testing.T) {
	wins := map[models.ID]int{}
	for seed := range 200 {
		draw := func(candidates ...models.ID) models.ID {
			return tally.Elect(models.Election{Seats: 1, Candidates: candidates, Seed: strconv.Itoa(seed)}, 1, approving(2, "a", "b"))[0]
		}
		require.Equal(t, draw("a", "b"), draw("b", "a"), "standing first is no advantage")
		wins[draw("a", "b")]++
	}
	assert.InDelta(t, 100, wins["a"], 25)
}

func TestEachSeatGoesToAHighestScore(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range 2000 {
		election := models.Election{Seats: 1 + random.IntN(4), Candidates: []models.ID{"a", "b", "c", "d", "e"}[:random.IntN(6)]}
		floor, ballots := 1+random.IntN(3), make([]models.Ballot, random.IntN(12))
		for i := range ballots {
			ballots[i].Approved = slices.DeleteFunc(slices.Clone(election.Candidates), func(models.ID) bool { return random.IntN(2) == 0 })
		}
		// Sixtieths keep every weight, down to a fifth, a whole number.
		score := func(candidate models.ID, seated []models.ID) (sixtieths int) {
			for _, ballot := range ballots {
				if slices.Contains(ballot.Approved, candidate) {
					helped := slices.DeleteFunc(slices.Clone(seated), func(c models.ID) bool { return !slices.Contains(ballot.Approved, c) })
					sixtieths += 60 / (1 + len(helped))
				}
			}
			return sixtieths
		}
		eligible := slices.DeleteFunc(slices.Clone(election.Candidates), func(c models.ID) bool { return score(c, nil) < 60*floor })
		elected := tally.Elect(election, floor, ballots)
		require.Len(t, elected, min(election.Seats, len(eligible)))
		for seat, winner := range elected {
			require.Contains(t, eligible, winner)
			eligible = slices.DeleteFunc(eligible, func(c models.ID) bool { return c == winner })
			for _, rival := range eligible {
				require.GreaterOrEqual(t, score(winner, elected[:seat]), score(rival, elected[:seat]), "seat %d of %v", seat, ballots)
			}
		}
	}
}
