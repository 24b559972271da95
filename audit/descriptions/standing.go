package descriptions

import (
	"cmp"
	"context"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// Accept puts a version in force as the community's, and frees the description's backings. Only a passed vote calls it.
func (s *Service) Accept(tx *database.Tx, version models.DescriptionVersion) error {
	err := tx.Model(&version).Updates(models.DescriptionVersion{Standing: models.StandingAccepted, AcceptedAt: &tx.Now}).Error
	if err != nil {
		return err
	}
	if err := tx.Model(&models.Description{ID: version.DescriptionID}).Update("version_id", version.ID).Error; err != nil {
		return err
	}
	if err := tx.Where("description_id = ?", version.DescriptionID).Delete(&models.Backing{}).Error; err != nil {
		return err
	}
	if err := s.Recount(tx, version.DescriptionID); err != nil {
		return err
	}
	if err := s.putInForce(tx, version); err != nil {
		return err
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{Description: version.DescriptionID})
}

// Retire says that the community no longer stands behind any version of a description. Only a passed vote calls it.
func (s *Service) Retire(tx *database.Tx, description models.ID) error {
	err := tx.Model(&models.DescriptionVersion{}).
		Where("description_id = ? AND standing = ?", description, models.StandingAccepted).Update("standing", models.StandingRetired).Error
	if err != nil {
		return err
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{Description: description})
}

// putInForce makes the version the one that search finds, and tells those who took an earlier version's words
// that there are new ones, which they are free to ignore.
func (*Service) putInForce(tx *database.Tx, version models.DescriptionVersion) error {
	earlier := tx.Model(&models.DescriptionVersion{}).Select("id").Where("description_id = ? AND number < ?", version.DescriptionID, version.Number)
	adopters, err := database.Column[models.ID](
		tx.Model(&models.Stance{}).Where("description_id = ? AND kind = ? AND version_id IN (?)", version.DescriptionID, models.StanceAdopt, earlier), "member_id")
	if err != nil {
		return err
	}
	if err := notify.Send(tx, models.NoticeNewVersion, models.DescriptionPath(version.DescriptionID)+"#stance", adopters...); err != nil {
		return err
	}
	return fulltext.Index(tx, Content(), version.DescriptionID)
}

// Threshold is how many backers make a minority in the community as it is now.
func Threshold(tx *database.Tx) (int, error) {
	const atItsCeiling = 65
	active, err := policies.ActiveUpTo(tx, atItsCeiling)
	return policies.MinorityThreshold(active), err
}

// RecountAll is the sweep that follows what moves a standing without anyone's act: tenure, absence and leaving.
func (s *Service) RecountAll(ctx context.Context) error {
	if due, err := miscounted(s.DB.Read(ctx), ""); err != nil || len(due) == 0 {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error { return s.Recount(tx, "") })
}

// Recount gives or takes the minority standing of one description's versions or, with no id, of every description's.
func (s *Service) Recount(tx *database.Tx, description models.ID) error {
	versions, err := miscounted(tx, description)
	if err != nil {
		return err
	}
	for _, version := range versions {
		if err := s.turn(tx, version); err != nil {
			return err
		}
	}
	return nil
}

// miscounted is the versions that are open with enough backers, or a minority's without.
func miscounted(tx *database.Tx, description models.ID) ([]models.DescriptionVersion, error) {
	within := func(query *gorm.DB) *gorm.DB {
		if description == "" {
			return query
		}
		return query.Where("description_id = ?", description)
	}
	threshold, err := Threshold(tx)
	if err != nil {
		return nil, err
	}
	backers, err := database.CountBy[models.ID](within(policies.Backings(tx)), "version_id")
	if err != nil {
		return nil, err
	}
	frozen, err := database.Keyed(within(tx.DB), func(p models.MinorityPublication) models.ID { return p.VersionID })
	if err != nil {
		return nil, err
	}
	candidates, err := database.All[models.DescriptionVersion](within(tx.Select("id", "description_id", "standing")).Where(
		"(standing = ? OR (standing = ? AND id IN (?)))", models.StandingMinority, models.StandingOpen, within(policies.Backings(tx)).Select("version_id")))
	var wrong []models.DescriptionVersion
	for _, version := range candidates {
		backed := backers[version.ID] >= cmp.Or(frozen[version.ID].Threshold, threshold)
		if backed != (version.Standing == models.StandingMinority) {
			wrong = append(wrong, version)
		}
	}
	return wrong, err
}

// turn takes a version from open to minority or back, and tells its backers.
func (s *Service) turn(tx *database.Tx, version models.DescriptionVersion) error {
	change, notice := models.DescriptionVersion{Standing: models.StandingMinority}, models.NoticeMinorityReached
	if version.Standing == models.StandingMinority {
		change, notice = models.DescriptionVersion{Standing: models.StandingOpen, LapsedAt: &tx.Now}, models.NoticeMinorityLapsed
	}
	if err := tx.Model(&version).Select("standing", "lapsed_at").Updates(change).Error; err != nil {
		return err
	}
	backers, err := database.Column[models.ID](policies.Backings(tx).Where("version_id = ?", version.ID), "member_id")
	if err != nil {
		return err
	}
	if err := notify.Send(tx, notice, models.DescriptionPath(version.DescriptionID)+"#standing", backers...); err != nil {
		return err
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{Description: version.DescriptionID})
}
