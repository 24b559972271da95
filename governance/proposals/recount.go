package proposals

import (
	"context"
	"maps"
	"slices"

	"auditorium/governance/ledger"
	"auditorium/governance/tally"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
)

// Recount is a closed vote counted again from its ballots, and held against the ledger.
type Recount struct {
	Totals  models.Totals   `json:"totals"`
	Ballots []models.Ballot `json:"ballots" doc:"In receipt order."`
	Digest  string          `json:"digest" doc:"SHA-256 of one line for each ballot: its receipt, its choice, and any approvals."`
	Faults  []string        `json:"faults" doc:"Where the stored vote differs from the ledger. Empty when all is well."`
}

// Recount counts a closed vote again.
func (s *Service) Recount(ctx context.Context, actor models.Actor, id models.ID) (Recount, error) {
	tx := s.DB.Read(ctx)
	if _, err := findClosed(tx, actor, id); err != nil {
		return Recount{}, err
	}
	ballots, err := storedBallots(tx, id)
	if err != nil {
		return Recount{}, err
	}
	faults, err := auditOne(tx, id)
	return Recount{
		Totals: tally.Count(ballots), Ballots: ballots, Digest: tally.Digest(ballots),
		Faults: lists.Map(faults, i18n.From(ctx).Print),
	}, err
}

// audit collects the faults of one vote.
type audit struct {
	proposal models.Proposal
	entries  map[models.EntryKind]models.LedgerEntry
	faults   []models.Message
}

func auditOne(tx *database.Tx, id models.ID) ([]models.Message, error) {
	proposal, err := database.One[models.Proposal](tx.Where("id = ?", id))
	if err != nil {
		return []models.Message{models.Msg("ledger.fault.vote_missing", "vote", string(id))}, models.IfNotFound(err, nil)
	}
	a := audit{proposal: proposal}
	if a.entries, err = database.Keyed(tx.Where("subject_id = ?", id), func(e models.LedgerEntry) models.EntryKind { return e.Kind }); err != nil {
		return nil, err
	}
	ballots, err := storedBallots(tx, id)
	if err != nil {
		return nil, err
	}
	opening, err := openingDetails(proposal)
	a.expect(models.EntryProposalOpened, true)
	a.compare(models.EntryProposalOpened, "ledger.fault.stored", opening)
	a.checkEntriesMatchState()
	if a.has(models.EntryProposalClosed) {
		a.checkCount(ballots)
	} else if len(ballots) > 0 {
		a.fault("ledger.fault.ballot_added", "receipt", string(ballots[0].Receipt))
	}
	return a.faults, err
}

func (a *audit) fault(key models.Key, namesAndTexts ...string) {
	a.faults = append(a.faults, models.Msg(key, append(namesAndTexts, "vote", string(a.proposal.ID))...))
}

func (a *audit) has(kind models.EntryKind) bool { return a.entries[kind].Kind == kind }

func (a *audit) expect(kind models.EntryKind, expected bool) {
	if a.has(kind) != expected {
		a.fault("ledger.fault.course", "entry", string(kind), "state", string(a.proposal.State))
	}
}

func (a *audit) checkEntriesMatchState() {
	state := a.proposal.State
	a.expect(models.EntryProposalExtended, a.proposal.Extended)
	a.expect(models.EntryProposalWithdrawn, state == models.ProposalWithdrawn)
	a.expect(models.EntryProposalClosed, state != models.ProposalOpen && state != models.ProposalWithdrawn)
	a.expect(models.EntryProposalStale, state == models.ProposalStale)
	a.expect(models.EntryProposalEnacted, a.proposal.EnactedAt != nil)
}

func (a *audit) compare(kind models.EntryKind, fault models.Key, found ledger.Details) {
	for _, name := range slices.Sorted(maps.Keys(found)) {
		if recorded := a.entries[kind].Details[name]; a.has(kind) && name != ballotsDetail && recorded != found[name] {
			a.fault(fault, "name", name, "found", found[name], "recorded", recorded)
		}
	}
}

func (a *audit) checkCount(ballots []models.Ballot) {
	p := a.proposal
	stored := tally.Result{Totals: p.Totals, State: p.State, Elected: p.Election.Elected}
	if stored.State == models.ProposalStale {
		stored.State = models.ProposalPassed // As it was at the close.
	}
	a.compare(models.EntryProposalClosed, "ledger.fault.stored", closingDetails(p.Election, stored, nil))
	if digest := a.entries[models.EntryProposalClosed].Details[ballotsDetail]; digest != tally.Digest(ballots) {
		a.nameChangedBallot(ballots, digest)
	}
	a.compare(models.EntryProposalClosed, "ledger.fault.recount", closingDetails(p.Election, tally.Close(p, ballots), nil))
}

// nameChangedBallot names the ballot at fault, where undoing a single change gives the list that the ledger hashed.
func (a *audit) nameChangedBallot(ballots []models.Ballot, digest string) {
	for i, ballot := range ballots {
		with := func(replacement ...models.Ballot) bool {
			return tally.Digest(slices.Concat(ballots[:i], replacement, ballots[i+1:])) == digest
		}
		if with() {
			a.fault("ledger.fault.ballot_added", "receipt", string(ballot.Receipt))
			return
		}
		if slices.ContainsFunc(oneChangeAway(ballot, a.proposal.Election), func(b models.Ballot) bool { return with(b) }) {
			a.fault("ledger.fault.ballot_changed", "receipt", string(ballot.Receipt))
			return
		}
	}
	a.fault("ledger.fault.ballots")
}

// oneChangeAway are the ballots that differ from this one by its choice, or by one candidate.
func oneChangeAway(ballot models.Ballot, election models.Election) []models.Ballot {
	var others []models.Ballot
	for _, choice := range models.Choices() {
		others = append(others, models.Ballot{Receipt: ballot.Receipt, Choice: choice, Approved: ballot.Approved})
		for _, candidate := range election.Candidates {
			approved := slices.DeleteFunc(slices.Clone(ballot.Approved), func(c models.ID) bool { return c == candidate })
			if len(approved) == len(ballot.Approved) {
				approved = append(approved, candidate)
			}
			slices.Sort(approved)
			others = append(others, models.Ballot{Receipt: ballot.Receipt, Choice: choice, Approved: approved})
		}
	}
	return others
}
