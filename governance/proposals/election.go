package proposals

import (
	"cmp"
	"context"
	"slices"

	"auditorium/governance/tally"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Election is who stands in an election and, after the close, how they fared.
type Election struct {
	Seats      int         `json:"seats"`
	Floor      int         `json:"floor" doc:"The fewest approvals on which anyone is elected."`
	Candidates []Candidate `json:"candidates"`
	Standing   bool        `json:"standing" doc:"The caller is a candidate."`
	Seed       string      `json:"seed,omitempty" doc:"The seed of the draw that decides ties."`
}

// Candidate is a member who stands for election.
type Candidate struct {
	ID        models.ID `json:"id"`
	Handle    string    `json:"handle"`
	Approvals int       `json:"approvals" doc:"Zero until the close."`
	Elected   bool      `json:"elected"`
	ByLot     bool      `json:"by_lot,omitempty" doc:"They tied with someone who was not elected, and won the draw."`
}

// Candidacy is whether a member stands.
type Candidacy struct {
	Standing bool `json:"standing"`
}

// Stand makes the actor a candidate in an open election, or takes them out of it. Anyone who can vote in it can stand,
// even while suspended: otherwise a moderator could choose their opponents.
func (s *Service) Stand(ctx context.Context, actor models.Actor, id models.ID, candidacy Candidacy) (Proposal, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Proposal, error) {
		proposal, err := findOpen(tx, actor, id)
		if err != nil {
			return Proposal{}, err
		}
		if proposal.Kind != models.ElectModerators {
			return Proposal{}, models.Conflict(models.Msg("proposal.error.not_an_election"))
		}
		if _, err := database.One[models.Voter](votersOf(tx, id).Where("member_id = ?", actor.ID)); err != nil {
			return Proposal{}, models.IfNotFound(err, models.Forbidden(models.Named("proposal.error.not_among", proposal.DecidedBy)))
		}
		switch candidates := proposal.Election.Candidates; {
		case !candidacy.Standing:
			proposal.Election.Candidates = slices.DeleteFunc(candidates, func(c models.ID) bool { return c == actor.ID })
			err = tx.Save(&proposal).Error
		case !slices.Contains(candidates, actor.ID):
			proposal.Election.Candidates = append(proposal.Election.Candidates, actor.ID)
			err = announceOnce(tx, proposal, actor.ID)
		}
		if err != nil {
			return Proposal{}, err
		}
		return s.view(tx, actor, proposal)
	})
}

func announceOnce(tx *database.Tx, proposal models.Proposal, candidate models.ID) error {
	if slices.Contains(proposal.Election.Announced, candidate) {
		return tx.Save(&proposal).Error
	}
	proposal.Election.Announced = append(proposal.Election.Announced, candidate)
	return saveAndNotifyVoters(tx, proposal, models.NoticeCandidate)
}

// CallElection opens an election when the community has no moderator, and none is being chosen.
func (s *Service) CallElection(ctx context.Context) error {
	if needed, err := needsElection(s.DB.Read(ctx)); err != nil || !needed {
		return err
	}
	return s.DB.Write(ctx, s.ElectIfVacant)
}

// ElectIfVacant is CallElection within the transaction that may have emptied the last seat.
func (s *Service) ElectIfVacant(tx *database.Tx) error {
	if needed, err := needsElection(tx); err != nil || !needed {
		return err
	}
	return s.OpenUnlessUnderWay(tx, "", models.Motion{Kind: models.ElectModerators})
}

func needsElection(tx *database.Tx) (bool, error) {
	if served, err := database.Exists(policies.Moderators(tx)); err != nil || served {
		return false, err
	}
	if electing, err := database.Exists(underWay(tx).Where("kind = ?", models.ElectModerators)); err != nil || electing {
		return false, err
	}
	return database.Exists(policies.Members(tx))
}

// SeatedByLot is the winners of a closed election whose seats were settled by the draw.
func SeatedByLot(tx *database.Tx, election models.Proposal) ([]models.ID, error) {
	ballots, err := storedBallots(tx, election.ID)
	return tally.ByLot(election.Election, tally.Floor(election.Quorum), ballots), err
}

func viewElection(tx *database.Tx, actor models.Actor, proposal models.Proposal) (*Election, error) {
	record := proposal.Election
	handles, err := policies.Handles(tx, record.Candidates)
	if err != nil {
		return nil, err
	}
	ballots, err := storedBallots(tx, proposal.ID) // There are none until the close.
	approvals, byLot := tally.Approvals(ballots), tally.ByLot(record, tally.Floor(proposal.Quorum), ballots)
	candidates := lists.Map(record.Candidates, func(id models.ID) Candidate {
		elected := slices.Contains(record.Elected, id)
		return Candidate{ID: id, Handle: handles[id], Approvals: approvals[id], Elected: elected, ByLot: elected && slices.Contains(byLot, id)}
	})
	slices.SortFunc(candidates, func(a, b Candidate) int { return cmp.Or(b.Approvals-a.Approvals, cmp.Compare(a.Handle, b.Handle)) })
	return &Election{
		Seats: record.Seats, Floor: tally.Floor(proposal.Quorum), Candidates: candidates,
		Standing: slices.Contains(record.Candidates, actor.ID), Seed: record.Seed,
	}, err
}
