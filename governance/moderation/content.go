package moderation

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"auditorium/internal/database"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
)

// Content is what a complaint or an act is about. It carries no byline, so that it is judged by what it says.
type Content struct {
	Kind      models.TargetKind      `json:"kind"`
	ID        models.ID              `json:"id"`
	Gone      bool                   `json:"gone,omitempty" doc:"It was withdrawn, purged or made private, or is not for the caller to read."`
	URL       string                 `json:"url,omitempty"`
	Path      string                 `json:"-"`
	State     models.ModerationState `json:"state,omitempty"`
	Anonymous bool                   `json:"anonymous,omitempty"`
	Title     string                 `json:"title,omitempty"`
	Text      string                 `json:"text,omitempty"`
	Evidence  []models.Evidence      `json:"evidence,omitempty"`
}

// record is a row of any source, under common names.
type record struct {
	models.TargetRef
	AuthorID, ParentID models.ID
	Anonymous          bool
	Moderation         models.ModerationState
	Title, Text, HTML  string
	// Document is a received finding, as JSON.
	Document string
	Evidence []models.Evidence `gorm:"serializer:json"`
}

// Content is something that the actor could complain about or, as a moderator, act on.
func (s *Service) Content(ctx context.Context, actor models.Actor, target models.TargetRef) (Content, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return Content{}, err
	}
	found, err := find(s.DB.Read(ctx), actor, target)
	if err != nil {
		return Content{}, err
	}
	return s.viewContent(found), nil
}

// find reads a target that the actor can see. Moderators also see what they have hidden, but nothing private.
func find(tx *database.Tx, actor models.Actor, target models.TargetRef) (record, error) {
	kinds := sources()
	delete(kinds, models.TargetMerge) // One is made by Merge, and is nothing to complain about.
	var problems models.Problems
	if models.OneOf(&problems, "target_kind", target.TargetKind, slices.Sorted(maps.Keys(kinds))); problems.Err() != nil {
		return record{}, problems.Err()
	}
	if source := kinds[target.TargetKind]; !actor.IsModerator() {
		visible, err := database.Exists(source.visible(tx, actor).Where(source.table+".id = ?", target.TargetID))
		if err != nil {
			return record{}, err
		} else if !visible {
			return record{}, models.NotFound()
		}
	}
	return load(tx, target)
}

// load reads a target whatever moderators have done to it, as long as its author still shares it with members.
func load(tx *database.Tx, target models.TargetRef) (record, error) {
	source := sources()[target.TargetKind]
	query := tx.Table(source.table+" AS t").Select(source.columns).Where("t.id = ?", target.TargetID)
	if source.join != "" {
		query = query.Joins(source.join)
	}
	if source.shared != "" {
		query = query.Where(source.shared)
	}
	found, err := database.One[record](query)
	if found.Moderation == models.ModerationPurged {
		return record{}, models.NotFound()
	}
	found.TargetRef = target
	if found.Document != "" {
		words := struct{ Title, Text *string }{&found.Title, &found.Text}
		err = json.Unmarshal([]byte(found.Document), &words)
	}
	return found, err
}

// review is a target as moderators and jurors see it.
func (s *Service) review(tx *database.Tx, target models.TargetRef) (Content, error) {
	found, err := load(tx, target)
	if err != nil {
		return gone(target), models.IfNotFound(err, nil)
	}
	return s.viewContent(found), nil
}

func gone(target models.TargetRef) Content {
	return Content{Kind: target.TargetKind, ID: target.TargetID, Gone: true}
}

func (s *Service) viewContent(r record) Content {
	path := sources()[r.TargetKind].path(r.ParentID, r.TargetID)
	content := Content{
		Kind: r.TargetKind, ID: r.TargetID, URL: s.Site.URL(path), Path: path, State: r.Moderation, Anonymous: r.Anonymous,
		Title: r.Title, Text: strings.TrimSpace(r.Text + markup.PlainText(r.HTML)), Evidence: r.Evidence,
	}
	if r.Moderation != models.ModerationVisible {
		// Images follow the report's own scope, so those of moderated content cannot be fetched.
		for i := range content.Evidence {
			content.Evidence[i].Images = nil
		}
	}
	return content
}
