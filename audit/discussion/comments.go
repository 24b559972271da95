package discussion

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// Comment is one post of a thread, as one viewer may see it. One that is withdrawn or hidden keeps only its place.
type Comment struct {
	ID     models.ID          `json:"id"`
	URL    string             `json:"url"`
	Report models.ID          `json:"report"`
	Parent models.ID          `json:"parent,omitempty"`
	Kind   models.CommentKind `json:"kind,omitempty"`
	Text   string             `json:"text"`
	models.Byline
	Audience  models.Audience `json:"audience"`
	Edited    bool            `json:"edited,omitempty"`
	Withdrawn bool            `json:"withdrawn,omitempty"`
	Hidden    bool            `json:"hidden,omitempty" doc:"A moderator hid it, and only its author can read it."`
	CreatedAt time.Time       `json:"created_at"`
}

// Place is which page of a discussion to read.
type Place struct {
	models.Paging
	Comment models.ID `query:"comment" doc:"Start from this comment, unless the first page holds it."`
}

// Comments is a report's comments and their replies, oldest first.
func (s *Service) Comments(ctx context.Context, actor models.Actor, report models.ID, place Place) (models.Page[Comment], error) {
	tx := s.DB.Read(ctx)
	if err := reports.Require(tx, actor, report); err != nil {
		return models.Page[Comment]{}, err
	}
	thread := func() *gorm.DB { return policies.CommentPlaces(tx, actor).Where("comments.report_id = ?", report) }
	query := thread()
	if place.Comment != "" && place.After == "" {
		sought := thread().Select("created_at", "id").Where("comments.id = ?", place.Comment)
		earlier, err := database.Count(thread().Where("(comments.created_at, comments.id) < (?)", sought))
		if err != nil {
			return models.Page[Comment]{}, err
		}
		if earlier >= place.Size() {
			query = query.Where("(comments.created_at, comments.id) >= (?)", sought)
		}
	}
	return s.list(tx, actor, query, true, place.Paging)
}

// OwnComments is the actor's comments, newest first, those on reports that they can no longer see included.
func (s *Service) OwnComments(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Comment], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[Comment]{}, err
	}
	tx := s.DB.Read(ctx)
	return s.list(tx, actor, sealing.WithoutShut(tx.Where("comments.author_id = ?", actor.ID), "comments"), false, paging)
}

// Comment is one comment that the actor may read.
func (s *Service) Comment(ctx context.Context, actor models.Actor, id models.ID) (Comment, error) {
	tx := s.DB.Read(ctx)
	comment, err := find(tx, actor, id)
	if err != nil {
		return Comment{}, err
	}
	return s.view(tx, actor, comment)
}

// OwnComment is Comment for what only the author may do.
func (s *Service) OwnComment(ctx context.Context, actor models.Actor, id models.ID) (Comment, error) {
	tx := s.DB.Read(ctx)
	comment, err := findOwn(tx, actor, id)
	if err != nil {
		return Comment{}, err
	}
	return s.view(tx, actor, comment)
}

func find(tx *database.Tx, actor models.Actor, id models.ID) (models.Comment, error) {
	return database.One[models.Comment](policies.Comments(tx, actor).Where("comments.id = ?", id))
}

// findOwn does not ask whether the report can still be seen, since nothing may stop an author from taking their words back.
func findOwn(tx *database.Tx, actor models.Actor, id models.ID) (models.Comment, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Comment{}, err
	}
	own, err := database.One[models.Comment](tx.Where("id = ? AND author_id = ?", id, actor.ID))
	if models.IsKind(err, models.KindNotFound) {
		if _, err = find(tx, actor, id); err == nil {
			err = models.Forbidden(models.Msg("comment.error.not_yours"))
		}
	}
	return own, err
}

func (s *Service) list(tx *database.Tx, actor models.Actor, query *gorm.DB, oldestFirst bool, paging models.Paging) (models.Page[Comment], error) {
	order := database.Order[models.Comment]{
		Table: "comments", OldestFirst: oldestFirst, Key: func(c models.Comment) (time.Time, models.ID) { return c.CreatedAt, c.ID },
	}
	return database.List(query, order, paging, func(rows []models.Comment) ([]Comment, error) { return s.views(tx, actor, rows) })
}

func (s *Service) view(tx *database.Tx, actor models.Actor, comment models.Comment) (Comment, error) {
	return database.Only(s.views(tx, actor, []models.Comment{comment}))
}

func (s *Service) views(tx *database.Tx, actor models.Actor, rows []models.Comment) ([]Comment, error) {
	// A comment reaches no further than its report does now.
	under, err := database.Keyed(tx.Select("id", "audience").Where("id IN ?", lists.Map(rows, func(c models.Comment) models.ID { return c.ReportID })),
		func(r models.Report) models.ID { return r.ID })
	if err != nil {
		return nil, err
	}
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return lists.Map(rows, func(row models.Comment) Comment {
		view := Comment{
			ID: row.ID, URL: s.Site.URL(models.CommentPath(row.ReportID, row.ID)), Report: row.ReportID, Parent: row.ParentID,
			Audience:  policies.Narrowest(row.Audience, under[row.ReportID].Audience),
			Withdrawn: row.Withdrawn, Hidden: row.Moderation != models.ModerationVisible, CreatedAt: row.CreatedAt,
		}
		if !row.Withdrawn && policies.Readable(row.Moderation, row.Authorship, actor) {
			view.Kind, view.Text, view.Byline, view.Edited = row.Kind, row.Text, bylines.Of(row.Authorship), row.UpdatedAt.After(row.CreatedAt)
		}
		return view
	}), err
}
