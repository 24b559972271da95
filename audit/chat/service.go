// Package chat keeps each member's private conversations and the flags on them, and turns chosen parts into evidence.
package chat

import (
	"context"
	"log/slog"
	"time"

	"auditorium/audit/backends"
	"auditorium/audit/backends/usage"
	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/ocr"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// Service holds, keeps and reads conversations. Everything in it is seen by its owner alone.
type Service struct {
	DB       *database.DB
	Site     models.Site
	Policy   *policies.Policy
	Backends *backends.Registry
	Meter    *usage.Meter
	Reports  *reports.Service
	Images   *images.Service
	OCR      *ocr.Reader
	Log      *slog.Logger
}

// Summary is a conversation in a list.
type Summary struct {
	ID        models.ID                 `json:"id"`
	URL       string                    `json:"url"`
	Origin    models.ConversationOrigin `json:"origin" enum:"chat,paste,import,branch,gateway"`
	Title     string                    `json:"title"`
	System    string                    `json:"system"`
	Backend   string                    `json:"backend,omitempty" doc:"The back end with which it can be continued."`
	Flags     int                       `json:"flag_count"`
	StartedAt time.Time                 `json:"started_at"`
	UpdatedAt time.Time                 `json:"updated_at"`
}

// Filter narrows a list of conversations.
type Filter struct {
	Flagged bool   `query:"flagged" doc:"Only those with a flag."`
	Words   string `query:"q" maxLength:"200" doc:"Only those whose title and turns hold all of these words."`
}

// List is the actor's conversations, the latest changed first.
func (s *Service) List(ctx context.Context, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Summary], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[Summary]{}, err
	}
	if filter.Words != "" {
		return s.search(s.DB.Read(ctx), actor, filter, paging)
	}
	return s.list(s.DB.Read(ctx), actor, filter, paging)
}

func (s *Service) list(tx *database.Tx, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Summary], error) {
	query := sealing.InReach(policies.Conversations(tx, actor), "conversations").Omit("context", "fingerprint")
	if filter.Flagged {
		query = query.Where("id IN (?)", policies.TurnFlags(tx, actor).Select("conversation_id"))
	}
	order := database.Order[models.Conversation]{
		Table: "conversations", Column: "updated_at", Key: func(c models.Conversation) (time.Time, models.ID) { return c.UpdatedAt, c.ID },
	}
	return database.List(query, order, paging, func(rows []models.Conversation) ([]Summary, error) {
		ids := lists.Map(rows, func(c models.Conversation) models.ID { return c.ID })
		flags, err := database.CountBy[models.ID](policies.TurnFlags(tx, actor).Where("conversation_id IN ?", ids), "conversation_id")
		return lists.Map(rows, func(c models.Conversation) Summary { return s.summary(c, flags[c.ID]) }), err
	})
}

// Get is one whole conversation.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Conversation, error) {
	return s.load(s.DB.Read(ctx), actor, id)
}

// Delete removes a conversation with its flags. Evidence that was taken from it is a copy, and stays.
func (s *Service) Delete(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(database.KeyedBy(ctx, actor.ID), func(tx *database.Tx) error {
		if err := database.Require(policies.Conversations(tx, actor).Where("id = ?", id)); err != nil {
			return err
		}
		if err := tx.Where("conversation_id = ?", id).Delete(&models.TurnFlag{}).Error; err != nil {
			return err
		}
		return tx.Delete(&models.Conversation{ID: id}).Error
	})
}

func find(tx *database.Tx, actor models.Actor, id models.ID) (models.Conversation, error) {
	return database.One[models.Conversation](policies.Conversations(tx, actor).Where("id = ?", id))
}

func findTurn(tx *database.Tx, actor models.Actor, id models.ID) (models.ConversationTurn, error) {
	return database.One[models.ConversationTurn](policies.ConversationTurns(tx, actor).Where("id = ?", id))
}

// turnsOf reads the turns of a conversation that the caller has found.
func turnsOf(tx *database.Tx, conversation models.ID) ([]models.ConversationTurn, error) {
	return database.All[models.ConversationTurn](tx.Where("conversation_id = ?", conversation).Order("position"))
}

func (s *Service) summary(c models.Conversation, flags int) Summary {
	return Summary{
		ID: c.ID, URL: s.Site.URL(models.ConversationPath(c.ID)), Origin: c.Origin, Title: c.Title, System: c.System,
		Backend: c.Backend, Flags: flags, StartedAt: c.StartedAt, UpdatedAt: c.UpdatedAt,
	}
}
