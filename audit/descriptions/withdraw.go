package descriptions

import (
	"context"
	"database/sql"
	"slices"

	"gorm.io/gorm"

	"auditorium/audit/reports"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/models"
	"auditorium/policies"
)

// Dependent is a package that keeps records about descriptions, which must go when a withdrawal leaves only a marker.
type Dependent interface {
	DropVersions(tx *database.Tx, versions []models.ID) error
	DropDescription(tx *database.Tx, id models.ID) error
}

// Withdraw takes back the actor's own description. Once it is the community's, only their authorship goes,
// with the versions that nobody took up.
// It needs no membership: someone who was removed can still take their words back.
func (s *Service) Withdraw(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := policies.RequireAccount(actor); err != nil {
			return err
		}
		own, err := database.One[models.Description](policies.Unmoderated(tx.Where("id = ? AND author_id = ?", id, actor.ID), "descriptions", actor))
		if err == nil {
			return s.withdraw(tx, own)
		}
		if !models.IsKind(err, models.KindNotFound) {
			return err
		}
		if err := Require(tx, actor, id); err != nil {
			return err
		}
		return models.Forbidden(models.Msg("description.error.not_yours"))
	})
}

// Leave withdraws every description and version of a member's, as a step of erasing their account.
func (s *Service) Leave(tx *database.Tx, member models.ID) error {
	rows, err := database.All[models.Description](tx.Where("author_id = ?", member))
	for i := 0; err == nil && i < len(rows); i++ {
		err = s.withdraw(tx, rows[i])
	}
	if err != nil {
		return err
	}
	edited, err := database.All[models.Description](tx.Where("id IN (SELECT description_id FROM description_versions WHERE author_id = ?)", member))
	for i := 0; err == nil && i < len(edited); i++ {
		err = s.withdrawVersions(tx, edited[i], member)
	}
	return err
}

// takenUp is the condition that a version has become the community's, whatever @author does.
const takenUp = `(accepted_at IS NOT NULL
	OR EXISTS (SELECT 1 FROM findings WHERE version_id = description_versions.id)
	OR EXISTS (SELECT 1 FROM stances WHERE version_id = description_versions.id AND member_id <> @author AND kind <> 'reject')
	OR EXISTS (SELECT 1 FROM variants WHERE version_id = description_versions.id AND variants.author_id <> @author))`

func (s *Service) withdraw(tx *database.Tx, description models.Description) error {
	author := description.AuthorID
	communal, err := database.Exists(versionsOf(tx, description.ID).Where(takenUp, sql.Named("author", author)))
	if err != nil {
		return err
	}
	if !communal {
		return s.destroy(tx, description.ID)
	}
	if err := tx.Model(&description).Select("author_id", "credit").Updates(models.Description{}).Error; err != nil {
		return err
	}
	return s.withdrawVersions(tx, description, author)
}

// withdrawVersions destroys the words of the author's versions that nobody took up, and unties them from the rest.
func (s *Service) withdrawVersions(tx *database.Tx, description models.Description, author models.ID) error {
	own := func() *gorm.DB { return versionsOf(tx, description.ID).Where("author_id = ?", author) }
	unwanted, err := database.Column[models.ID](own().Where("NOT "+takenUp, sql.Named("author", author)), "id")
	if err != nil {
		return err
	}
	if err := own().Update("author_id", nil).Error; err != nil {
		return err
	}
	if err := s.blank(tx, unwanted); err != nil {
		return err
	}
	if len(unwanted) > 0 {
		if err := content.Forget(tx, description.ID); err != nil {
			return err
		}
	}
	left, err := database.Column[models.ID](versionsOf(tx, description.ID).Order("number DESC"), "id")
	if err != nil {
		return err
	}
	if len(left) == 0 {
		return s.destroy(tx, description.ID)
	}
	if description.LatestVersionID = left[0]; !slices.Contains(left, description.VersionID) {
		description.VersionID = left[0]
	}
	if err := tx.Select("version_id", "latest_version_id").Updates(&description).Error; err != nil {
		return err
	}
	if err := fulltext.Index(tx, Content(), description.ID); err != nil {
		return err
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{Description: description.ID})
}

// destroy leaves nothing of a description, unless it has dissent: that stays, under an empty marker.
func (s *Service) destroy(tx *database.Tx, id models.ID) error {
	disputed, err := database.Exists(tx.Model(&models.Dissent{}).Where("description_id = ?", id))
	if err != nil {
		return err
	}
	if !disputed {
		return tx.Delete(&models.Description{ID: id}).Error
	}
	versions, err := database.Column[models.ID](versionsOf(tx, id), "id")
	if err != nil {
		return err
	}
	if err := s.blank(tx, versions); err != nil {
		return err
	}
	if err := reports.UnlinkAll(tx, id); err != nil {
		return err
	}
	for _, dependent := range s.Dependents {
		if err := dependent.DropDescription(tx, id); err != nil {
			return err
		}
	}
	err = tx.Model(&models.Description{ID: id}).Select("author_id", "credit", "withdrawn").Updates(models.Description{Withdrawn: true}).Error
	if err != nil {
		return err
	}
	return fulltext.Index(tx, Content(), id)
}

// blank leaves each version its number, by which dissent names it, and removes whatever copied its words.
func (s *Service) blank(tx *database.Tx, versions []models.ID) error {
	for _, dependent := range s.Dependents {
		if err := dependent.DropVersions(tx, versions); err != nil {
			return err
		}
	}
	if err := tx.Where("version_id IN ?", versions).Delete(&models.Backing{}).Error; err != nil {
		return err
	}
	return tx.Model(&models.DescriptionVersion{}).Where("id IN ?", versions).
		Select("author_id", "withdrawn", "standing", "title", "text", "instead", "systems", "harm_tags", "group_tags", "severity").
		Updates(models.DescriptionVersion{Withdrawn: true, Standing: models.StandingOpen}).Error
}

func versionsOf(tx *database.Tx, description models.ID) *gorm.DB {
	return tx.Model(&models.DescriptionVersion{}).Where("description_id = ? AND NOT withdrawn", description)
}
