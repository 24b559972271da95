package replies

import (
	"context"
	"crypto/sha256"
	"fmt"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Decision is a moderator's on one reply.
type Decision struct {
	State  State  `json:"state" enum:"shown,hidden"`
	Digest string `json:"digest,omitempty" doc:"That of the words that were read."`
}

// Decide shows or hides a reply. Either can be reversed.
func (s *Service) Decide(ctx context.Context, actor models.Actor, id models.ID, decision Decision) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	var problems models.Problems
	if models.OneOf(&problems, "state", decision.State, []State{StateShown, StateHidden}); problems.Err() != nil {
		return problems.Err()
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		reply, err := database.One[models.OutsideReply](reviewable(tx).Where("id = ?", id))
		if err != nil {
			return err
		}
		return s.decide(tx, actor, reply, decision)
	})
}

func (s *Service) decide(tx *database.Tx, actor models.Actor, reply models.OutsideReply, decision Decision) error {
	state := decision.State
	if state == StateShown && decision.Digest != "" && decision.Digest != digest(reply) {
		return models.Conflict(models.Msg("outside.error.edited"))
	}
	if stateOf(reply) == state {
		return nil
	}
	moderation, entry := models.ModerationHidden, models.EntryReplyHidden
	if state == StateShown {
		moderation, entry = models.ModerationVisible, models.EntryReplyShown
		if err := requireNoAct(tx, reply); err != nil {
			return err
		}
		if err := s.reword(tx, reply); err != nil {
			return err
		}
	}
	// A hidden one stays held, so that undoing a later act on it does not show it.
	if err := tx.Model(&reply).Updates(map[string]any{"held": state == StateHidden, "moderation": moderation}).Error; err != nil {
		return err
	}
	if err := ledger.Append(tx, entry, actor.ID, reply.ID, nil); err != nil {
		return err
	}
	return jobs.OutdateCaches(tx)
}

// requireNoAct keeps a reply from being shown while an act that hides it is recorded as in force.
func requireNoAct(tx *database.Tx, reply models.OutsideReply) error {
	hidden, err := database.Exists(tx.Model(&models.ModerationAct{}).Where("state = ?", models.ActInForce).
		Where("(target_id = ? OR target_id IN (SELECT id FROM responses WHERE remote_iri = ?))", reply.ID, reply.IRI))
	if hidden {
		return models.Conflict(models.Msg("outside.error.act"))
	}
	return err
}

func digest(reply models.OutsideReply) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(reply.Warning+"\x00"+reply.HTML)))
}
