package proposals

import (
	"encoding/json"
	"strconv"

	"auditorium/governance/ledger"
	"auditorium/governance/tally"
	"auditorium/models"
)

// ballotsDetail holds the hash of a closed vote's list of ballots.
const ballotsDetail = "ballots"

// openingDetails commits the ledger to what is being voted on, and to the terms of the vote.
func openingDetails(proposal models.Proposal) (ledger.Details, error) {
	matter, err := json.Marshal(proposal.Matter)
	details := ledger.Details{
		"kind": string(proposal.Kind), "decided_by": string(proposal.DecidedBy), "rule": string(proposal.Rule),
		"quorum": strconv.Itoa(proposal.Quorum), "electorate": strconv.Itoa(proposal.Electorate), "delay": proposal.Delay.String(),
		"matter": ledger.Digest(string(proposal.ID), string(proposal.SubjectID), string(matter)),
	}
	if proposal.Election.Seats > 0 {
		details["seats"] = strconv.Itoa(proposal.Election.Seats)
	}
	return details, err
}

// closingDetails commits the ledger to the ballots, and to what they came to.
func closingDetails(election models.Election, result tally.Result, ballots []models.Ballot) ledger.Details {
	details := ledger.Details{
		"state": string(result.State), ballotsDetail: tally.Digest(ballots),
		"yes": strconv.Itoa(result.Yes), "no": strconv.Itoa(result.No), "abstain": strconv.Itoa(result.Abstain),
	}
	if election.Seats > 0 {
		details["seed"] = election.Seed
		details["candidates"], details["elected"] = models.Approvals(election.Candidates).String(), models.Approvals(result.Elected).String()
	}
	return details
}
