// Package search answers a search with what the viewer may see, of every kind.
package search

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/markup"
	"auditorium/models"
)

const (
	excerptLength = 240
	// maxBatch bounds how many matches are checked against the viewer's scopes at once.
	maxBatch = 2000
)

// Service searches.
type Service struct {
	DB    *database.DB
	Site  models.Site
	Kinds content.Kinds
}

// Question is a search.
type Question struct {
	Text string            `query:"q" doc:"Words that a result must all have. Double quotes keep words together."`
	Kind models.TargetKind `query:"kind" doc:"Only one kind: report, comment, description, dissent, finding or drive."`
}

// Result is one thing that was found. It names no author.
type Result struct {
	ID        models.ID         `json:"id"`
	Kind      models.TargetKind `json:"kind"`
	URL       string            `json:"url"`
	Path      string            `json:"-"`
	Title     string            `json:"title" doc:"For a comment or a dissent, that of what it answers."`
	Excerpt   string            `json:"excerpt" doc:"Empty where the content may be distressing."`
	Graphic   bool              `json:"graphic,omitempty"`
	Audience  models.Audience   `json:"audience"`
	CreatedAt time.Time         `json:"created_at"`

	// texts is what the excerpt is chosen from.
	texts []string
}

// Search is the matches that the actor may see and has not muted, newest first. Nothing ranks them.
func (s *Service) Search(ctx context.Context, actor models.Actor, question Question, paging models.Paging) (page models.Page[Result], err error) {
	kinds, err := s.check(actor, question)
	if err != nil {
		return page, err
	}
	r, query := reader{s.DB.Read(ctx), actor, s.Kinds}, fulltext.Parse(question.Text)
	before, err := r.resume(paging.After)
	if err != nil {
		return page, err
	}
	matches, err := fulltext.Prepare(r.tx, query)
	if err != nil {
		return page, err
	}
	size := paging.Size()
	sealed, err := r.sealedMatches(query, kinds, before, size+1)
	if err != nil {
		return page, err
	}
	for batch := size + size/2 + 1; len(page.Items) <= size; batch = min(4*batch, maxBatch) {
		entries, err := matches.Before(before, kinds, batch)
		if err != nil {
			return page, err
		}
		var due []fulltext.Entry
		due, sealed = splitAt(sealed, entries, batch)
		visible, err := r.results(newestFirst(entries, due))
		if err != nil {
			return page, err
		}
		if page.Items = append(page.Items, visible...); len(entries) < batch {
			break
		}
		before = entries[batch-1].Seq
	}
	if len(page.Items) > size {
		page.Items, page.Next = page.Items[:size], models.Cursor(page.Items[size-1].ID)
	}
	for i := range page.Items {
		result := &page.Items[i]
		if result.URL = s.Site.URL(result.Path); !result.Graphic {
			result.Excerpt = markup.Excerpt(markup.PlainText(markup.Markdown(query.Passage(result.texts...))), excerptLength)
		}
	}
	return page, nil
}

// Findable is the kinds of content that the actor could find.
func (s *Service) Findable(actor models.Actor) []models.TargetKind {
	return s.Kinds.Names(func(k content.Kind) bool { return k.Searchable() && (k.Search.Public || actor.IsMember()) })
}

func (s *Service) check(actor models.Actor, q Question) ([]models.TargetKind, error) {
	var problems models.Problems
	problems.Optional("q", strings.TrimSpace(q.Text), models.MaxTitle)
	if q.Kind == "" {
		return s.Findable(actor), problems.Err()
	}
	models.OneOf(&problems, "kind", q.Kind, s.Kinds.Names(content.Kind.Searchable))
	return []models.TargetKind{q.Kind}, problems.Err()
}

// reader loads matches through one viewer's scopes.
type reader struct {
	tx    *database.Tx
	actor models.Actor
	kinds content.Kinds
}

// resume finds the place of the result that a cursor names. The place itself would tell how much there is that the actor cannot see.
func (r reader) resume(after models.Cursor) (int64, error) {
	if after == "" {
		return math.MaxInt64, nil
	}
	refusal := models.Invalid("after", models.Msg("error.bad_cursor"))
	entry, err := fulltext.Position(r.tx, models.ID(after))
	if err != nil {
		return 0, models.IfNotFound(err, refusal)
	}
	visible, err := r.results([]fulltext.Entry{entry})
	if err == nil && len(visible) == 0 {
		err = refusal
	}
	return entry.Seq, err
}

// results is those of the entries that the actor may see, in their order.
func (r reader) results(entries []fulltext.Entry) ([]Result, error) {
	ids, order := map[models.TargetKind][]models.ID{}, map[models.ID]int{}
	for i, entry := range entries {
		ids[entry.Kind], order[entry.ID] = append(ids[entry.Kind], entry.ID), i
	}
	var results []Result
	for name, ids := range ids {
		kind := r.kinds.Named(name)
		found, err := kind.Search.Matches(r.tx, r.actor, ids)
		if err != nil {
			return nil, err
		}
		for _, m := range found {
			results = append(results, Result{
				ID: m.ID, Kind: name, Path: kind.Path(m.ParentID, m.ID), Title: m.Title, Graphic: m.Graphic, Audience: m.Audience,
				CreatedAt: m.CreatedAt, texts: []string{m.Text, m.Harm, m.Fix, m.Detail},
			})
		}
	}
	slices.SortFunc(results, func(a, b Result) int { return order[a.ID] - order[b.ID] })
	return results, nil
}
