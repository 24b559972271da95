package chat

import (
	"cmp"
	"context"
	"time"

	"auditorium/audit/guidance"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Flag is a private mark on a turn: "this felt wrong".
type Flag struct {
	ID           models.ID `json:"id"`
	Conversation models.ID `json:"conversation,omitempty" doc:"Absent once the conversation has expired."`
	Turn         models.ID `json:"turn,omitempty"`
	models.FlagContent
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Flag marks a turn, or revises the mark that it has.
func (s *Service) Flag(ctx context.Context, actor models.Actor, turnID models.ID, content models.FlagContent) (Flag, error) {
	return database.Change(database.KeyedBy(ctx, actor.ID), s.DB, func(tx *database.Tx) (Flag, error) {
		turn, err := findTurn(tx, actor, turnID)
		if err != nil {
			return Flag{}, err
		}
		flag, err := database.One[models.TurnFlag](policies.TurnFlags(tx, actor).Where("turn_id = ?", turnID))
		if models.IsKind(err, models.KindNotFound) {
			flag = models.TurnFlag{ID: models.NewID(), MemberID: actor.ID, ConversationID: turn.ConversationID, TurnID: turnID}
		} else if err != nil {
			return Flag{}, err
		}
		return revise(tx, actor, flag, content)
	})
}

// ReviseFlag replaces what a flag says. Earlier words stay on the member's timeline.
func (s *Service) ReviseFlag(ctx context.Context, actor models.Actor, id models.ID, content models.FlagContent) (Flag, error) {
	return database.Change(database.KeyedBy(ctx, actor.ID), s.DB, func(tx *database.Tx) (Flag, error) {
		flag, err := findFlag(tx, actor, id)
		if err := cmp.Or(err, models.CheckSeen(ctx, viewFlag(flag))); err != nil {
			return Flag{}, err
		}
		return revise(tx, actor, flag, content)
	})
}

// GetFlag is one of the actor's flags.
func (s *Service) GetFlag(ctx context.Context, actor models.Actor, id models.ID) (Flag, error) {
	flag, err := findFlag(s.DB.Read(ctx), actor, id)
	return viewFlag(flag), err
}

// Unflag removes a flag with all of its history, and returns what it was.
func (s *Service) Unflag(ctx context.Context, actor models.Actor, id models.ID) (Flag, error) {
	return database.Change(database.KeyedBy(ctx, actor.ID), s.DB, func(tx *database.Tx) (Flag, error) {
		flag, err := findFlag(tx, actor, id)
		if err != nil {
			return Flag{}, err
		}
		return viewFlag(flag), tx.Delete(&flag).Error
	})
}

func findFlag(tx *database.Tx, actor models.Actor, id models.ID) (models.TurnFlag, error) {
	return database.One[models.TurnFlag](policies.TurnFlags(tx, actor).Where("id = ?", id))
}

func revise(tx *database.Tx, actor models.Actor, flag models.TurnFlag, content models.FlagContent) (Flag, error) {
	var problems models.Problems
	content.Reason = problems.Optional("reason", content.Reason, models.MaxText)
	content.Avoid = problems.Optional("avoid", content.Avoid, models.MaxText)
	revisions, err := database.Count(tx.Model(&models.TurnFlagRevision{}).Where("flag_id = ?", flag.ID))
	if err != nil {
		return Flag{}, err
	}
	if err := problems.Err(); err != nil || revisions > 0 && content == flag.FlagContent {
		return viewFlag(flag), err
	}
	if content.Steer && !flag.Steer {
		if err := guidance.Unmute(tx, actor, flag.ID); err != nil {
			return Flag{}, err
		}
	}
	if flag.FlagContent = content; revisions == 0 {
		flag.CreatedAt = tx.Now
	}
	if err := tx.Save(&flag).Error; err != nil {
		return Flag{}, err
	}
	// A conversation that its owner is still working on must not expire.
	if err := tx.Model(&models.Conversation{}).Where("id = ?", flag.ConversationID).Update("updated_at", tx.Now).Error; err != nil {
		return Flag{}, err
	}
	return viewFlag(flag), tx.Create(&models.TurnFlagRevision{ID: models.NewID(), FlagID: flag.ID, Number: revisions + 1, FlagContent: content}).Error
}

func viewFlag(f models.TurnFlag) Flag {
	return Flag{ID: f.ID, Conversation: f.ConversationID, Turn: f.TurnID, FlagContent: f.FlagContent, CreatedAt: f.CreatedAt, UpdatedAt: f.UpdatedAt}
}
