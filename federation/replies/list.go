package replies

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/federation/actors"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
)

// State is whether a reply is in public view.
type State string

// The states.
const (
	StateHeld   State = "held"
	StateShown  State = "shown"
	StateHidden State = "hidden"
)

// States lists every State.
func States() []State { return []State{StateHeld, StateShown, StateHidden} }

// Reply is an outside reply. It is nobody's dissent, and counts towards nothing.
type Reply struct {
	ID        models.ID       `json:"id"`
	URL       string          `json:"url" doc:"Its page on its own server."`
	Finding   models.ID       `json:"finding"`
	Parent    models.ID       `json:"parent,omitempty" doc:"The outside reply that it answers, which may not be shown."`
	Author    models.Outsider `json:"author"`
	HTML      string          `json:"html" doc:"Sanitised: text, links and simple formatting."`
	Text      string          `json:"text"`
	Warning   string          `json:"warning,omitempty" doc:"The author's content warning."`
	Edited    bool            `json:"edited,omitempty"`
	State     State           `json:"state" enum:"held,shown,hidden"`
	CreatedAt time.Time       `json:"created_at"`
}

// reviewable selects the replies that moderators may read.
func reviewable(tx *database.Tx) *gorm.DB {
	return policies.Unblocked(tx.Model(&models.OutsideReply{}), "outside_replies.actor").
		Where("NOT deleted AND outside_replies.moderation IN ?", []models.ModerationState{models.ModerationVisible, models.ModerationHidden}).
		Where("finding_id IN (?)", policies.Findings(tx).Select("findings.id"))
}

// Shown selects the replies that anyone may read.
func Shown(tx *database.Tx) *gorm.DB {
	return reviewable(tx).Where("NOT held AND outside_replies.moderation = ?", models.ModerationVisible)
}

// OldestFirst is the order of a thread.
func OldestFirst() database.Order[models.OutsideReply] {
	return database.Order[models.OutsideReply]{
		Table: "outside_replies", OldestFirst: true, Key: func(r models.OutsideReply) (time.Time, models.ID) { return r.CreatedAt, r.ID },
	}
}

// List is the replies that are shown under a finding, oldest first.
func (s *Service) List(ctx context.Context, finding models.ID, paging models.Paging) (models.Page[Reply], error) {
	tx := s.DB.Read(ctx)
	if _, err := database.One[models.Finding](policies.Findings(tx).Select("id").Where("findings.id = ?", finding)); err != nil {
		return models.Page[Reply]{}, err
	}
	return list(tx, Shown(tx).Where("finding_id = ?", finding), OldestFirst(), paging)
}

// Review is the replies in one state, on any finding. Those that are held come oldest first, and others newest.
func (s *Service) Review(ctx context.Context, actor models.Actor, state State, paging models.Paging) (models.Page[Reply], error) {
	if err := policies.RequireModerator(actor); err != nil {
		return models.Page[Reply]{}, err
	}
	tx, order := s.DB.Read(ctx), OldestFirst()
	order.OldestFirst = state == StateHeld
	switch state {
	case StateHeld:
		return list(tx, reviewable(tx).Where("held"), order, paging)
	case StateHidden:
		return list(tx, reviewable(tx).Where("outside_replies.moderation = ?", models.ModerationHidden), order, paging)
	default:
		return list(tx, Shown(tx), order, paging)
	}
}

func list(tx *database.Tx, query *gorm.DB, order database.Order[models.OutsideReply], paging models.Paging) (models.Page[Reply], error) {
	return database.List(query, order, paging, func(rows []models.OutsideReply) ([]Reply, error) {
		authors, err := actors.Outsiders(tx, database.Map(rows, func(r models.OutsideReply) string { return r.Actor }))
		return database.Map(rows, func(r models.OutsideReply) Reply {
			return Reply{
				ID: r.ID, URL: r.URL, Finding: r.FindingID, Parent: r.ParentID, Author: authors[r.Actor], State: stateOf(r),
				HTML: r.HTML, Text: markup.PlainText(r.HTML), Warning: r.Warning, Edited: r.Edited, CreatedAt: r.CreatedAt,
			}
		}), err
	})
}

func stateOf(reply models.OutsideReply) State {
	switch {
	case reply.Moderation != models.ModerationVisible:
		return StateHidden
	case reply.Held:
		return StateHeld
	}
	return StateShown
}

// Decide shows or hides a reply. Either can be reversed.
func (s *Service) Decide(ctx context.Context, actor models.Actor, id models.ID, state State) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	var problems models.Problems
	if models.OneOf(&problems, "state", state, []State{StateShown, StateHidden}); problems.Err() != nil {
		return problems.Err()
	}
	moderation, entry := models.ModerationVisible, models.EntryReplyShown
	if state == StateHidden {
		moderation, entry = models.ModerationHidden, models.EntryReplyHidden
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		reply, err := database.One[models.OutsideReply](reviewable(tx).Where("id = ?", id))
		if err != nil || stateOf(reply) == state {
			return err
		}
		if err := tx.Model(&reply).Updates(map[string]any{"held": false, "moderation": moderation}).Error; err != nil {
			return err
		}
		if err := ledger.Append(tx, entry, actor.ID, id, nil); err != nil {
			return err
		}
		return jobs.OutdateCaches(tx)
	})
}
