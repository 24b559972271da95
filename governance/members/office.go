package members

import (
	"context"
	"slices"

	"auditorium/governance/ledger"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Resignation confirms a step that only another election can undo.
type Resignation struct {
	Confirm bool `json:"confirm"`
}

// StepDown ends the actor's own term, even while they are suspended. If it was the last, an election opens.
func (s *Service) StepDown(ctx context.Context, actor models.Actor, resignation Resignation) error {
	if err := policies.RequireMember(actor); err != nil {
		return err
	}
	if !resignation.Confirm {
		return models.Invalid("confirm", models.Msg("office.error.unconfirmed"))
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := endTerm(tx, actor.ID); err != nil {
			return models.IfNotFound(err, models.Forbidden(models.Msg("rights.moderators_only")))
		}
		if err := ledger.Append(tx, models.EntryModeratorSteppedDown, actor.ID, actor.ID, nil); err != nil {
			return err
		}
		return s.Proposals.ElectIfVacant(tx)
	})
}

// Seat begins the winners' terms. Where that overfills the seats, those whose terms were nearest their end make way.
func Seat(tx *database.Tx, terms charter.Moderation, winners, byLot []models.ID, election models.ID) error {
	sitting, err := database.Column[models.ID](policies.Moderators(tx).Where("id NOT IN ?", winners).Order("moderator_until, id"), "id")
	if err != nil {
		return err
	}
	surplus := min(max(len(sitting)+len(winners)-terms.Seats, 0), len(sitting))
	for _, outgoing := range sitting[:surplus] {
		if err := vacate(tx, models.EntryModeratorReplaced, models.NoticeReplaced, outgoing, election); err != nil {
			return err
		}
	}
	if err := expireLinksOfEarlierTerms(tx, winners); err != nil {
		return err
	}
	if err := policies.Members(tx).Where("id IN ?", winners).Update("moderator_until", tx.Now.Add(terms.Term.Std())).Error; err != nil {
		return err
	}
	for _, winner := range winners {
		details := ledger.Details{"proposal": string(election)}
		if slices.Contains(byLot, winner) {
			details[ledger.ByLot] = "true"
		}
		if err := ledger.Append(tx, models.EntryModeratorElected, "", winner, details); err != nil {
			return err
		}
	}
	return notify.Send(tx, models.NoticeElected, models.ProposalPath(election), winners...)
}

// Recall ends a moderator's term as the result of a vote. It is models.NotFound if none is running.
func Recall(tx *database.Tx, moderator, vote models.ID) error {
	return vacate(tx, models.EntryModeratorRecalled, models.NoticeRecalled, moderator, vote)
}

func vacate(tx *database.Tx, why models.EntryKind, notice models.NoticeKind, moderator, vote models.ID) error {
	if err := endTerm(tx, moderator); err != nil {
		return err
	}
	if err := notify.Send(tx, notice, models.ProposalPath(vote), moderator); err != nil {
		return err
	}
	return recordVoteEffect(tx, why, moderator, vote)
}

// Remove ends a membership, with any term and any invitations. It is models.NotFound if the person has already gone.
func Remove(tx *database.Tx, member, vote models.ID) error {
	err := database.Affected(tx.Model(&models.Member{}).Where("id = ? AND state = ?", member, models.MemberActive).
		Select("state", "moderator_until").Updates(models.Member{State: models.MemberRemoved}))
	if err != nil {
		return err
	}
	// An invitation of their own would let them straight back in.
	if err := tx.Model(&models.Invitation{}).Where("creator_id = ? AND expires_at > ?", member, tx.Now).Update("expires_at", tx.Now).Error; err != nil {
		return err
	}
	// Open votes need not wait for them. The ballots that they have cast stand.
	if err := proposals.StopWaitingFor(tx, member); err != nil {
		return err
	}
	if err := notify.Send(tx, models.NoticeRemoved, "/me/data", member); err != nil {
		return err
	}
	return recordVoteEffect(tx, models.EntryMemberRemoved, member, vote)
}

func endTerm(tx *database.Tx, moderator models.ID) error {
	return database.Affected(policies.Moderators(tx).Where("id = ?", moderator).Update("moderator_until", nil))
}

func recordVoteEffect(tx *database.Tx, kind models.EntryKind, member, vote models.ID) error {
	return ledger.Append(tx, kind, "", member, ledger.Details{"proposal": string(vote)})
}
