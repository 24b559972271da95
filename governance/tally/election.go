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
	elected, _ := fillSeats(election, floor, ballots)
	return elected
}

// ByLot is those of the elected who tied with someone who was left without a seat.
func ByLot(election models.Election, floor int, ballots []models.Ballot) []models.ID {
	elected, tiedWith := fillSeats(election, floor, ballots)
	lost := func(candidate models.ID) bool { return !slices.Contains(elected, candidate) }
	return slices.DeleteFunc(slices.Clone(elected), func(winner models.ID) bool { return !slices.ContainsFunc(tiedWith[winner], lost) })
}

func fillSeats(election models.Election, floor int, ballots []models.Ballot) (elected []models.ID, tiedWith map[models.ID][]models.ID) {
	approvals := Approvals(ballots)
	running := slices.DeleteFunc(slices.Clone(election.Candidates), func(c models.ID) bool { return approvals[c] < floor })
	tiedWith = map[models.ID][]models.ID{}
	for len(elected) < election.Seats && len(running) > 0 {
		scores := weigh(running, elected, ballots)
		winner := slices.MaxFunc(running, func(a, b models.ID) int {
			return cmp.Or(scores[a].Cmp(scores[b]), bytes.Compare(lot(election.Seed, b), lot(election.Seed, a)))
		})
		elected = append(elected, winner)
		running = slices.DeleteFunc(running, func(c models.ID) bool { return c == winner })
		tiedWith[winner] = slices.DeleteFunc(slices.Clone(running), func(c models.ID) bool { return scores[c].Cmp(scores[winner]) != 0 })
	}
	return elected, tiedWith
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
