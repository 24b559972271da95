package desk

import (
	"context"
	"time"

	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Query chooses what the desk shows.
type Query struct {
	findings.Filter
	OnlyNew bool `query:"new" doc:"Only what arrived or changed since the caller's last visit."`
	models.Paging
}

// Desk is one page of findings, with the charts of all that pass the filter.
type Desk struct {
	Total  int    `json:"total"`
	New    int    `json:"new" doc:"How many of them arrived or changed since the caller's last visit."`
	Charts Charts `json:"charts"`
	// AsOf lets a reader mark as seen what they were shown, and nothing that came while they read.
	AsOf  time.Time     `json:"as_of" doc:"The latest change to any finding."`
	Seen  time.Time     `json:"seen" doc:"What changed after this is new. An export takes it as changed_after."`
	Items []Entry       `json:"items"`
	Next  models.Cursor `json:"next" nullable:"true"`
}

// Read is the desk as the actor sees it. Findings are public, so only what counts as new differs between readers.
func (s *Service) Read(ctx context.Context, actor models.Actor, query Query) (Desk, error) {
	if err := query.Check(); err != nil {
		return Desk{}, err
	}
	survey, err := s.survey(ctx)
	if err != nil {
		return Desk{}, err
	}
	desk := Desk{AsOf: survey.index.ChangedAt()}
	visit, err := lastVisit(s.DB.Read(ctx), actor, desk.AsOf)
	if err != nil {
		return Desk{}, err
	}
	desk.Seen = visit.Seen
	chosen := selection{Filter: query.Filter}
	if query.OnlyNew {
		chosen.after = visit.Seen
	}
	view := survey.view(chosen)
	page, err := view.page(query.Paging, visit.Seen)
	desk.Total, desk.New, desk.Charts, desk.Items, desk.Next = len(view.entries), view.changedAfter(visit.Seen), view.charts, page.Items, page.Next
	return desk, err
}

// lastVisit finds nothing new for someone who has never been here.
func lastVisit(tx *database.Tx, actor models.Actor, latest time.Time) (models.DeskVisit, error) {
	first := models.DeskVisit{MemberID: actor.ID, Seen: latest}
	if !actor.SignedIn() {
		return first, nil
	}
	visit, err := database.One[models.DeskVisit](tx.Where("member_id = ?", actor.ID))
	if err != nil {
		return first, models.IfNotFound(err, nil)
	}
	return visit, nil
}

// Visit is Read for someone who has opened the desk. A visit lasts the day, so that what is new stays marked while
// they go back and forth.
func (s *Service) Visit(ctx context.Context, actor models.Actor, query Query) (Desk, error) {
	if actor.SignedIn() {
		err := s.note(ctx, actor, func(visit *models.DeskVisit, today, latest time.Time) {
			if visit.VisitedOn.Before(today) {
				visit.VisitedOn, visit.Seen = today, later(visit.Seen, visit.Shown)
			}
			visit.Shown = latest
		})
		if err != nil {
			return Desk{}, err
		}
	}
	return s.Read(ctx, actor, query)
}

// Mark says how far someone has read.
type Mark struct {
	Until time.Time `json:"until,omitzero" required:"false" doc:"The as_of of the desk that was read; everything so far if left out."`
}

// MarkSeen stops what the actor has read from counting as new.
func (s *Service) MarkSeen(ctx context.Context, actor models.Actor, mark Mark) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.note(ctx, actor, func(visit *models.DeskVisit, today, latest time.Time) {
		if mark.Until.IsZero() || mark.Until.After(latest) {
			mark.Until = latest
		}
		visit.VisitedOn, visit.Seen = today, later(visit.Seen, mark.Until.UTC())
	})
}

// note writes only if something has moved, so that reading the desk seldom waits for the writer.
func (s *Service) note(ctx context.Context, actor models.Actor, move func(visit *models.DeskVisit, today, latest time.Time)) error {
	index, err := s.Findings.Index(ctx)
	if err != nil {
		return err
	}
	moved := func(tx *database.Tx) (models.DeskVisit, bool, error) {
		before, err := lastVisit(tx, actor, index.ChangedAt())
		after := before
		move(&after, tx.Now.UTC().Truncate(24*time.Hour), index.ChangedAt())
		return after, !after.VisitedOn.Equal(before.VisitedOn) || !after.Shown.Equal(before.Shown) || !after.Seen.Equal(before.Seen), err
	}
	if _, changed, err := moved(s.DB.Read(ctx)); err != nil || !changed {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		visit, _, err := moved(tx)
		if err != nil {
			return err
		}
		return tx.Save(&visit).Error
	})
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
