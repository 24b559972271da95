package tally

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"math/big"
	"slices"

	"auditorium/models"
)

// Approvals counts the ballots that approve each candidate.
func Approvals(ballots []models.Ballot) map[models.ID]int {
	approvals := map[models.ID]int{}
	for _, ballot := range ballots {
		for _, candidate := range ballot.Approved {
			approvals[candidate]++
		}
	}
	return approvals
}

// Elect fills the seats one at a time by sequential proportional approval: a ballot that has helped to elect n people
// weighs 1/(n+1). For one seat that is simply the most approvals.
//
// A candidate with fewer approvals than floor is never seated. Otherwise anyone could take a spare seat by their own vote.
func Elect(election models.Election, floor int, ballots []models.Ballot) []models.ID {
	approvals := Approvals(ballots)
	running := slices.DeleteFunc(slices.Clone(election.Candidates), func(c models.ID) bool { return approvals[c] < floor })
	var elected []models.ID
	for len(elected) < election.Seats && len(running) > 0 {
		scores := weigh(running, elected, ballots)
		winner := slices.MaxFunc(running, func(a, b models.ID) int {
			return cmp.Or(scores[a].Cmp(scores[b]), bytes.Compare(lot(election.Seed, b), lot(election.Seed, a)))
		})
		elected = append(elected, winner)
		running = slices.DeleteFunc(running, func(c models.ID) bool { return c == winner })
	}
	return elected
}

// weigh uses exact fractions, so that a tie is a tie.
func weigh(running, elected []models.ID, ballots []models.Ballot) map[models.ID]*big.Rat {
	scores := make(map[models.ID]*big.Rat, len(running))
	for _, candidate := range running {
		scores[candidate] = new(big.Rat)
	}
	for _, ballot := range ballots {
		share := int64(1)
		for _, winner := range elected {
			if slices.Contains(ballot.Approved, winner) {
				share++
			}
		}
		weight := big.NewRat(1, share)
		for _, candidate := range ballot.Approved {
			if score, stillRunning := scores[candidate]; stillRunning {
				score.Add(score, weight)
			}
		}
	}
	return scores
}

// lot is a candidate's ticket in the draw. The lowest wins a tie.
func lot(seed string, candidate models.ID) []byte {
	ticket := sha256.Sum256([]byte(seed + " " + string(candidate)))
	return ticket[:]
}
