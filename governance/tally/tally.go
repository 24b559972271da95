// Package tally is the arithmetic of votes. It is pure.
package tally

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"strings"

	"auditorium/models"
)

// Quorum is how many ballots a vote needs among so many active members. The charter's number, if it has one,
// replaces the square root; neither asks for more than a bare majority.
func Quorum(active, fixed int) int {
	if fixed == 0 {
		fixed = int(math.Ceil(math.Sqrt(float64(active))))
	}
	return max(1, min(active/2+1, fixed))
}

// Count totals the ballots.
func Count(ballots []models.Ballot) models.Totals {
	var totals models.Totals
	for _, ballot := range ballots {
		switch ballot.Choice {
		case models.ChoiceYes:
			totals.Yes++
		case models.ChoiceNo:
			totals.No++
		case models.ChoiceAbstain:
			totals.Abstain++
		}
	}
	return totals
}

// Result is what the ballots of a vote that is over come to.
type Result struct {
	models.Totals
	State   models.ProposalState
	Elected []models.ID
}

// Close counts and decides a vote. Closing it and recounting it both come here.
func Close(proposal models.Proposal, ballots []models.Ballot) Result {
	result := Result{Totals: Count(ballots)}
	result.State = Decide(proposal.Kind, proposal.Rule, proposal.Quorum, result.Totals)
	if proposal.Kind == models.ElectModerators && result.State == models.ProposalPassed {
		if result.Elected = Elect(proposal.Election, Floor(proposal.Quorum), ballots); len(result.Elected) == 0 {
			result.State = models.ProposalFailed
		}
	}
	return result
}

// Floor is more than half of the quorum: the least support on which a charter is amended, or anyone removed or elected.
func Floor(quorum int) int { return quorum/2 + 1 }

// Decide is the result of a vote that is over: passed, failed or lapsed.
func Decide(kind models.ProposalKind, rule models.Rule, quorum int, totals models.Totals) models.ProposalState {
	switch {
	case totals.Cast() < quorum && !kind.Everyday():
		return models.ProposalLapsed
	case kind.Weighty() && totals.Yes < Floor(quorum), !carries(rule, totals):
		return models.ProposalFailed
	}
	return models.ProposalPassed
}

func carries(rule models.Rule, totals models.Totals) bool {
	switch rule {
	case models.RuleMajority:
		return totals.Yes > totals.No
	case models.RuleSupermajority:
		return totals.Yes > 0 && totals.Yes >= 2*totals.No
	case models.RuleConsent:
		return totals.No == 0
	}
	return false
}

// List is one line for each ballot, "RECEIPT CHOICE\n", with any approved candidates after the choice.
// The ballots must be in receipt order.
func List(ballots []models.Ballot) []byte {
	var lines []byte
	for _, ballot := range ballots {
		lines = fmt.Appendln(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s", ballot.Receipt, ballot.Choice, ballot.Approved)))
	}
	return lines
}

// Digest is the SHA-256 of List, in hex.
func Digest(ballots []models.Ballot) string {
	sum := sha256.Sum256(List(ballots))
	return hex.EncodeToString(sum[:])
}
