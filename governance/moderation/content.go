package moderation

import (
	"context"
	"slices"
	"strings"

	"auditorium/internal/content"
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
	Words
	Later    []Revision `json:"later,omitempty" doc:"Where it has been rewritten since the words above: each later wording in the case, oldest first."`
	Edited   bool       `json:"edited,omitempty" doc:"It has changed since the case began."`
	Removed  bool       `json:"removed,omitempty" doc:"The words in question were taken back or destroyed, or their case is over, and no copy is kept."`
	Revision string     `json:"revision,omitempty" doc:"From GET /moderation/content: send it with a complaint or an act, for a 409 if the words change first."`
	// Current is the digest of the item as it is now.
	Current string `json:"-"`
	// Powers is what a moderator can do about it.
	Powers []models.ActKind `json:"-"`
}

// Words is what an item says, or said.
type Words struct {
	Title    string            `json:"title,omitempty"`
	Text     string            `json:"text,omitempty"`
	Evidence []models.Evidence `json:"evidence,omitempty"`
}

// Revision is a later wording of the same item.
type Revision struct {
	Words
	Current bool `json:"current,omitempty" doc:"This is what it says now."`
}

// Content is something that the actor could complain about or, as a moderator, act on.
// A moderator is shown the words that were complained of too.
func (s *Service) Content(ctx context.Context, actor models.Actor, target models.TargetRef) (Content, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return Content{}, err
	}
	tx := s.DB.Read(ctx)
	found, err := s.find(tx, actor, target)
	if err != nil {
		return Content{}, err
	}
	matter := subject{TargetRef: target}
	if actor.IsModerator() {
		complained := WaitingFor(tx, actor).Where("target_id = ?", found.TargetID).Order("created_at, id")
		if matter.digests, err = database.Column[string](complained, "grounds"); err != nil {
			return Content{}, err
		}
	}
	view, err := database.Only(s.inQuestion(tx, []subject{matter}))
	view.Revision = view.Current
	return view, err
}

// find reads a target that the actor can see. Moderators also see what they have hidden, but nothing private.
func (s *Service) find(tx *database.Tx, actor models.Actor, target models.TargetRef) (content.Item, error) {
	names := s.Kinds.Names(func(k content.Kind) bool { return k.Moderation.Visible != nil })
	slices.Sort(names)
	var problems models.Problems
	if models.OneOf(&problems, "target_kind", target.TargetKind, names); problems.Err() != nil {
		return content.Item{}, problems.Err()
	}
	if kind := s.Kinds.Named(target.TargetKind); !actor.IsModerator() {
		if err := database.Require(kind.Moderation.Visible(tx, actor).Where(kind.Table+".id = ?", target.TargetID)); err != nil {
			return content.Item{}, err
		}
	}
	found, err := s.load(tx, target)
	if err == nil && len(found) == 0 {
		err = models.NotFound()
	}
	return found[target], err
}

// load reads targets whatever moderators have done to them, as long as their authors still share them with members.
// It takes one query for each kind.
func (s *Service) load(tx *database.Tx, targets ...models.TargetRef) (map[models.TargetRef]content.Item, error) {
	ids := map[models.TargetKind][]models.ID{}
	for _, target := range targets {
		ids[target.TargetKind] = append(ids[target.TargetKind], target.TargetID)
	}
	found := map[models.TargetRef]content.Item{}
	for kind := range ids {
		items, err := s.Kinds.Named(kind).Read(tx, ids[kind])
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			found[item.TargetRef] = item
		}
	}
	return found, nil
}

func gone(target models.TargetRef) Content {
	return Content{Kind: target.TargetKind, ID: target.TargetID, Gone: true}
}

func (s *Service) viewContent(r content.Item) Content {
	kind := s.Kinds.Named(r.TargetKind)
	path := kind.Path(r.ParentID, r.TargetID)
	view := Content{
		Kind: r.TargetKind, ID: r.TargetID, URL: s.Site.URL(path), Path: path, State: r.Moderation, Anonymous: r.Anonymous,
		Words: wordsOf(r), Current: digestOf(r), Powers: powers(kind),
	}
	if r.Moderation != models.ModerationVisible {
		// Images follow the report's own scope, so those of moderated content cannot be fetched.
		view.Evidence = withoutImages(view.Evidence)
	}
	return view
}

func wordsOf(item content.Item) Words {
	return Words{Title: item.Title, Text: strings.TrimSpace(item.Text + markup.PlainText(item.HTML)), Evidence: item.Evidence}
}

func withoutImages(evidence []models.Evidence) []models.Evidence {
	bare := slices.Clone(evidence)
	for i := range bare {
		bare[i].Images = nil
	}
	return bare
}
