package dissent

import (
	"cmp"
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/audit/descriptions"
	"auditorium/audit/stances"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Share says, or stops saying, "I share this dissent". Nobody is told who did.
func (s *Service) Share(ctx context.Context, actor models.Actor, id models.ID, shared bool) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := policies.RequireMember(actor); err != nil {
			return err
		}
		row, err := Find(tx, actor, id)
		if err != nil {
			return err
		}
		share := models.DissentShare{DissentID: id, MemberID: actor.ID}
		switch {
		case !shared:
			err = tx.Delete(&share).Error
		case row.By(actor):
			err = models.Conflict(models.Msg("dissent.error.share_own"))
		default:
			if err = RequireStanding(row); err == nil {
				err = tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&share).Error
			}
		}
		if err != nil {
			return err
		}
		return s.Jobs.PublicChanged(tx, models.PublicChange{Description: row.DescriptionID})
	})
}

// OfferAsVariant offers the words of the actor's own dissent for others to adopt, as anonymously as it was written.
// The dissent stays.
func (s *Service) OfferAsVariant(ctx context.Context, actor models.Actor, id models.ID) (stances.Variant, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (stances.Variant, error) {
		row, err := findOwn(tx, actor, id)
		if err != nil {
			return stances.Variant{}, err
		}
		if err := cmp.Or(RequireStanding(row), CheckSeen(tx, row)); err != nil {
			return stances.Variant{}, err
		}
		if err := descriptions.Require(tx, actor, row.DescriptionID); err != nil {
			return stances.Variant{}, err
		}
		// Replacing a signed variant with an anonymous dissent's words, or the reverse, would name the anonymous author.
		if offered, err := database.Exists(tx.Model(&models.Variant{}).Where("author_id = ? AND description_id = ?", actor.ID, row.DescriptionID)); err != nil {
			return stances.Variant{}, err
		} else if offered {
			return stances.Variant{}, models.Conflict(models.Msg("dissent.error.has_variant"))
		}
		version, err := descriptions.FindVersion(tx, row.VersionID)
		if err != nil {
			return stances.Variant{}, err
		}
		return s.Stances.Offer(tx, actor, version, stances.Wording{Wording: row.Text, Anonymous: row.Anonymous})
	})
}

// RequireStanding refuses to build on a reply, or on a dissent whose words are gone from view.
func RequireStanding(row models.Dissent) error {
	switch {
	case row.Withdrawn:
		return models.Conflict(models.Msg("dissent.error.withdrawn"))
	case row.Moderation != models.ModerationVisible:
		return models.Conflict(models.Msg("dissent.error.hidden"))
	case row.ParentID != "":
		return models.Conflict(models.Msg("dissent.error.reply"))
	}
	return nil
}

func sharesOn(tx *database.Tx, description models.ID) *gorm.DB {
	return tx.Model(&models.DissentShare{}).Where("dissent_id IN (SELECT id FROM dissents WHERE description_id = ?)", description)
}
