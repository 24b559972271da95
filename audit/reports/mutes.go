package reports

import (
	"cmp"
	"context"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Mutes is the tags whose reports a member would rather not come across.
type Mutes struct {
	Tags []models.Tag `json:"tags"`
}

// Mutes is the actor's muted tags.
func (s *Service) Mutes(ctx context.Context, actor models.Actor) (Mutes, error) {
	tags, err := mutedTags(s.DB.Read(ctx), actor)
	return Mutes{Tags: tags}, cmp.Or(policies.RequireAccount(actor), err)
}

// SetMutes replaces the actor's muted tags.
func (s *Service) SetMutes(ctx context.Context, actor models.Actor, mutes Mutes) (Mutes, error) {
	var problems models.Problems
	mutes.Tags = catalog.CheckTags(&problems, "tags", mutes.Tags)
	if err := cmp.Or(policies.RequireAccount(actor), problems.Err()); err != nil {
		return Mutes{}, err
	}
	return mutes, s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := tx.Where("member_id = ?", actor.ID).Delete(&models.MutedTag{}).Error; err != nil {
			return err
		}
		return database.CreateAll(tx, lists.Map(mutes.Tags, func(tag models.Tag) models.MutedTag {
			return models.MutedTag{MemberID: actor.ID, Tag: tag}
		}))
	})
}

func mutedTags(tx *database.Tx, actor models.Actor) ([]models.Tag, error) {
	return database.Column[models.Tag](tx.Model(&models.MutedTag{}).Where("member_id = ?", actor.ID).Order("tag"), "tag")
}
