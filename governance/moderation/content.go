package moderation

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"auditorium/internal/database"
	"auditorium/internal/lists"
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
	Anonymous, Common  bool
	Moderation         models.ModerationState
	Title, Text, HTML  string
	// Edition changes with any words that are not among those above, such as tags.
	Edition string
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
	found, err := load(tx, target)
	if err == nil && len(found) == 0 {
		err = models.NotFound()
	}
	return found[target], err
}

// load reads targets whatever moderators have done to them, as long as their authors still share them with members.
// It takes one query for each kind.
func load(tx *database.Tx, targets ...models.TargetRef) (map[models.TargetRef]record, error) {
	ids := map[models.TargetKind][]models.ID{}
	for _, target := range targets {
		ids[target.TargetKind] = append(ids[target.TargetKind], target.TargetID)
	}
	found := map[models.TargetRef]record{}
	for kind := range ids {
		rows, err := database.All[record](sources()[kind].read(tx, ids[kind]))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if row.Moderation == models.ModerationPurged {
				continue
			}
			if row.Document != "" {
				if err := json.Unmarshal([]byte(row.Document), &struct{ Title, Text *string }{&row.Title, &row.Text}); err != nil {
					return nil, err
				}
			}
			row.TargetKind = kind
			found[row.TargetRef] = row
		}
	}
	return found, nil
}

// review is targets as moderators and jurors see them, in the same order.
func (s *Service) review(tx *database.Tx, targets []models.TargetRef) ([]Content, error) {
	found, err := load(tx, targets...)
	return lists.Map(targets, func(target models.TargetRef) Content {
		if row, present := found[target]; present {
			return s.viewContent(row)
		}
		return gone(target)
	}), err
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
