package replies

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/federation/actors"
	"auditorium/internal/database"
	"auditorium/internal/lists"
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
	Digest    string          `json:"digest" doc:"Stands for these words. Send it back with a decision, and an edit made meanwhile is not shown unread."`
	Edited    bool            `json:"edited,omitempty"`
	Response  bool            `json:"response,omitempty" doc:"A moderator has recognised it as a practitioner's response."`
	State     State           `json:"state" enum:"held,shown,hidden"`
	CreatedAt time.Time       `json:"created_at"`
}

// reviewable selects the replies that moderators may read.
func reviewable(tx *database.Tx) *gorm.DB {
	return policies.Unblocked(tx.Model(&models.OutsideReply{}), "outside_replies.actor").
		Where("NOT deleted AND outside_replies.moderation IN ?", []models.ModerationState{models.ModerationVisible, models.ModerationHidden}).
		Where("EXISTS (?)", policies.Findings(tx).Select("1").Where("findings.id = outside_replies.finding_id"))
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
		return list(tx, reviewable(tx).Where("held AND outside_replies.moderation = ?", models.ModerationVisible), order, paging)
	case StateHidden:
		return list(tx, reviewable(tx).Where("outside_replies.moderation = ?", models.ModerationHidden), order, paging)
	default:
		return list(tx, Shown(tx), order, paging)
	}
}

// Get is one reply, for a moderator.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Reply, error) {
	if err := policies.RequireModerator(actor); err != nil {
		return Reply{}, err
	}
	tx := s.DB.Read(ctx)
	found, err := list(tx, reviewable(tx).Where("id = ?", id), OldestFirst(), models.Paging{})
	return database.Only(found.Items, err)
}

func list(tx *database.Tx, query *gorm.DB, order database.Order[models.OutsideReply], paging models.Paging) (models.Page[Reply], error) {
	return database.List(query, order, paging, func(rows []models.OutsideReply) ([]Reply, error) {
		authors, err := actors.Outsiders(tx, lists.Map(rows, func(r models.OutsideReply) string { return r.Actor }))
		if err != nil {
			return nil, err
		}
		iris := lists.Map(rows, func(r models.OutsideReply) string { return r.IRI })
		recognised, err := database.Column[string](tx.Model(&models.Response{}).Where("remote_iri <> '' AND remote_iri IN ?", iris), "remote_iri")
		return lists.Map(rows, func(r models.OutsideReply) Reply {
			return Reply{
				ID: r.ID, URL: r.URL, Finding: r.FindingID, Parent: r.ParentID, Author: authors[r.Actor], State: stateOf(r),
				HTML: r.HTML, Text: markup.PlainText(r.HTML), Warning: r.Warning, Digest: digest(r), Edited: r.Edited, CreatedAt: r.CreatedAt,
				Response: slices.Contains(recognised, r.IRI),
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
