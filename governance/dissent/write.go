package dissent

import (
	"context"
	"slices"
	"strings"

	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Draft is a new dissent or reply.
type Draft struct {
	Text      string    `json:"text"`
	Parent    models.ID `json:"parent,omitempty" doc:"The dissent that this replies to."`
	Version   int       `json:"version,omitempty" doc:"The version that it answers; the one in force if left out."`
	Anonymous bool      `json:"anonymous,omitempty"`
	Shareable bool      `json:"shareable,omitempty" doc:"Let these words travel with the finding. Otherwise the dissent travels as a count."`
	Credit    bool      `json:"credit,omitempty" doc:"Show the author's handle outside the instance."`
}

// Patch changes the fields that it has.
type Patch struct {
	Text      *string `json:"text,omitempty"`
	Anonymous *bool   `json:"anonymous,omitempty"`
	Shareable *bool   `json:"shareable,omitempty"`
	Credit    *bool   `json:"credit,omitempty"`
}

// Write adds a dissent to a description, or a reply to a dissent.
func (s *Service) Write(ctx context.Context, actor models.Actor, descriptionID models.ID, draft Draft) (Dissent, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Dissent, error) {
		if _, err := s.Policy.Authorize(tx, actor, charter.Dissent, policies.Subject{}); err != nil {
			return Dissent{}, err
		}
		description, err := descriptions.Find(tx, actor, descriptionID)
		if err != nil {
			return Dissent{}, err
		}
		version, err := descriptions.Numbered(tx, description, draft.Version)
		if err != nil {
			return Dissent{}, err
		}
		row := models.Dissent{
			ID: models.NewID(), DescriptionID: description.ID, VersionID: version.ID,
			Text: draft.Text, Shareable: draft.Shareable, Moderation: models.ModerationVisible,
		}
		if row.Authorship, err = policies.Sign(actor, draft.Anonymous, draft.Credit); err != nil {
			return Dissent{}, err
		}
		if draft.Parent != "" {
			err = replyTo(tx, &row, draft.Parent)
		} else {
			err = tell(tx, models.NoticeDissent, row, description.AuthorID)
		}
		if err != nil {
			return Dissent{}, err
		}
		return s.save(tx, actor, row)
	})
}

// Revise changes the actor's own dissent, or their consent to its leaving the instance.
func (s *Service) Revise(ctx context.Context, actor models.Actor, id models.ID, patch Patch) (Dissent, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Dissent, error) {
		row, err := findOwn(tx, actor, id)
		if err != nil {
			return Dissent{}, err
		}
		if err := CheckSeen(tx, row); err != nil {
			return Dissent{}, err
		}
		before := row
		models.Apply(&row.Text, patch.Text)
		models.Apply(&row.Anonymous, patch.Anonymous)
		models.Apply(&row.Shareable, patch.Shareable)
		models.Apply(&row.Credit, patch.Credit)
		row.Credit = row.Credit && !row.Anonymous
		if _, err := policies.Sign(actor, row.Anonymous && !before.Anonymous, false); err != nil {
			return Dissent{}, err
		}
		if !slices.Equal(strings.Fields(row.Text), strings.Fields(before.Text)) {
			if row.Moderation != models.ModerationVisible {
				return Dissent{}, models.Conflict(models.Msg("dissent.error.moderated"))
			}
			row.EditedAt = &tx.Now
		}
		return s.save(tx, actor, row)
	})
}

// Withdraw destroys the words and authorship of the actor's own dissent. A marker and the replies stay.
func (s *Service) Withdraw(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		row, err := findOwn(tx, actor, id)
		if err != nil {
			return err
		}
		row.Text, row.Authorship, row.Shareable, row.Withdrawn = "", models.Authorship{}, false, true
		return s.store(tx, &row)
	})
}

func (s *Service) save(tx *database.Tx, actor models.Actor, row models.Dissent) (Dissent, error) {
	var problems models.Problems
	row.Text = problems.Required("text", row.Text, models.MaxText)
	if err := problems.Err(); err != nil {
		return Dissent{}, err
	}
	if err := s.store(tx, &row); err != nil {
		return Dissent{}, err
	}
	return database.Only(s.views(tx, actor, []models.Dissent{row}))
}

func (s *Service) store(tx *database.Tx, row *models.Dissent) error {
	if err := tx.Save(row).Error; err != nil {
		return err
	}
	if err := fulltext.Index(tx, Content(), row.ID); err != nil {
		return err
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{Description: row.DescriptionID})
}

func replyTo(tx *database.Tx, reply *models.Dissent, id models.ID) error {
	parent, err := database.One[models.Dissent](tx.Where("id = ? AND description_id = ?", id, reply.DescriptionID))
	if err != nil {
		return models.IfNotFound(err, models.Invalid("parent", models.Msg("dissent.error.parent")))
	}
	reply.ParentID, reply.VersionID = parent.ID, parent.VersionID
	others, err := database.Column[models.ID](tx.Model(&models.Dissent{}).Where("description_id = ? AND parent_id = ? AND author_id IS NOT NULL", reply.DescriptionID, id), "author_id")
	if err != nil {
		return err
	}
	return tell(tx, models.NoticeDissentReply, *reply, append(others, parent.AuthorID)...)
}

// tell notifies those whom a post answers, other than its own author.
func tell(tx *database.Tx, kind models.NoticeKind, post models.Dissent, answered ...models.ID) error {
	others := slices.DeleteFunc(answered, func(member models.ID) bool { return member == post.AuthorID })
	return notify.Send(tx, kind, models.DissentPath(post.DescriptionID, post.ID), others...)
}

// findOwn needs no membership: someone who was removed can still take their words back.
func findOwn(tx *database.Tx, actor models.Actor, id models.ID) (models.Dissent, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Dissent{}, err
	}
	row, err := database.One[models.Dissent](tx.Where("id = ? AND author_id = ?", id, actor.ID))
	if !models.IsKind(err, models.KindNotFound) {
		return row, err
	}
	if row, err = Find(tx, actor, id); err != nil {
		return row, err
	}
	if row.Withdrawn {
		return row, models.Conflict(models.Msg("dissent.error.withdrawn"))
	}
	return row, models.Forbidden(models.Msg("dissent.error.not_yours"))
}
