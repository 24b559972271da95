package discussion

import (
	"cmp"
	"context"

	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Remark is a new comment.
type Remark struct {
	Text      string             `json:"text"`
	Kind      models.CommentKind `json:"kind,omitempty" doc:"surprise, more_evidence, counterpoint or possible_fix."`
	Parent    models.ID          `json:"parent,omitempty" doc:"The comment that it answers."`
	Audience  models.Audience    `json:"audience,omitempty" doc:"members keeps it from the public. It is never wider than what it answers."`
	Anonymous bool               `json:"anonymous,omitempty"`
	Credit    bool               `json:"credit,omitempty" doc:"Show the author's handle to those who are not members."`
}

// Correction changes the fields of a comment that it has.
type Correction struct {
	Text *string             `json:"text,omitempty"`
	Kind *models.CommentKind `json:"kind,omitempty"`
}

// Write adds a comment to a report, and tells those whom it answers.
func (s *Service) Write(ctx context.Context, actor models.Actor, id models.ID, remark Remark) (Comment, error) {
	return database.Change(database.KeyedBy(ctx, id), s.DB, func(tx *database.Tx) (Comment, error) {
		report, rules, err := s.answerable(tx, actor, id, charter.Comment)
		if err != nil {
			return Comment{}, err
		}
		comment := models.Comment{ID: models.NewID(), ReportID: id, Text: remark.Text, Kind: remark.Kind, Moderation: models.ModerationVisible}
		if comment.Authorship, err = policies.Sign(actor, remark.Anonymous, remark.Credit); err != nil {
			return Comment{}, err
		}
		var problems models.Problems
		check(&problems, &comment)
		chosen := cmp.Or(remark.Audience, models.AudiencePublic)
		models.OneOf(&problems, "audience", chosen, []models.Audience{models.AudienceMembers, models.AudiencePublic})
		parent, err := findParent(tx, actor, id, remark.Parent)
		if err := cmp.Or(problems.Err(), err); err != nil {
			return Comment{}, err
		}
		comment.ParentID = parent.ID
		comment.Audience = policies.Narrowest(chosen, report.Audience, rules.Content.WidestAudience, cmp.Or(parent.Audience, chosen))
		if err := save(tx, &comment); err != nil {
			return Comment{}, err
		}
		if err := tell(tx, models.NoticeCommentReply, comment, parent.AuthorID); err != nil {
			return Comment{}, err
		}
		if parent.AuthorID != report.AuthorID {
			if err := tell(tx, models.NoticeComment, comment, report.AuthorID); err != nil {
				return Comment{}, err
			}
		}
		view, err := s.view(tx, actor, comment)
		if err != nil {
			return Comment{}, err
		}
		return view, s.received(tx, id) // Last, since other reports' writers may wait from here on.
	})
}

// Correct changes the actor's own comment.
func (s *Service) Correct(ctx context.Context, actor models.Actor, id models.ID, correction Correction) (Comment, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Comment, error) {
		before, err := findOwn(tx, actor, id)
		if err != nil {
			return Comment{}, err
		}
		if !policies.Readable(before.Moderation, before.Authorship, actor) {
			return Comment{}, models.NotFound()
		}
		if err := models.CheckSeen(ctx, Comment{Text: before.Text, Kind: before.Kind}); err != nil {
			return Comment{}, err
		}
		comment := before
		models.Apply(&comment.Text, correction.Text)
		models.Apply(&comment.Kind, correction.Kind)
		var problems models.Problems
		check(&problems, &comment)
		if err := problems.Err(); err != nil {
			return Comment{}, err
		}
		if comment != before {
			if err := s.store(tx, &comment); err != nil {
				return Comment{}, err
			}
		}
		return s.view(tx, actor, comment)
	})
}

// Withdraw destroys the words of the actor's own comment, and its tie to them. Its replies keep their place.
func (s *Service) Withdraw(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		comment, err := findOwn(tx, actor, id)
		if err != nil {
			return err
		}
		comment.Text, comment.Kind, comment.Authorship, comment.Withdrawn = "", "", models.Authorship{}, true
		return s.store(tx, &comment)
	})
}

func check(p *models.Problems, comment *models.Comment) {
	comment.Text = p.Required("text", comment.Text, models.MaxText)
	if comment.Kind != "" {
		models.OneOf(p, "kind", comment.Kind, models.CommentKinds())
	}
}

// findParent is the zero comment for a remark that answers the report itself.
func findParent(tx *database.Tx, actor models.Actor, report, id models.ID) (models.Comment, error) {
	if id == "" {
		return models.Comment{}, nil
	}
	parent, err := database.One[models.Comment](policies.CommentPlaces(tx, actor).Where("comments.id = ? AND comments.report_id = ?", id, report))
	return parent, models.IfNotFound(err, models.Invalid("parent", models.Msg("comment.error.no_parent")))
}

func save(tx *database.Tx, comment *models.Comment) error {
	if err := tx.Save(comment).Error; err != nil {
		return err
	}
	return fulltext.Index(tx, Content(), comment.ID)
}

func (s *Service) store(tx *database.Tx, comment *models.Comment) error {
	if err := save(tx, comment); err != nil {
		return err
	}
	return s.received(tx, comment.ReportID)
}
