package descriptions

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Held selects the backings that a member has placed and not taken back.
func Held(tx *database.Tx, member models.ID) *gorm.DB {
	return tx.Model(&models.Backing{}).Where("backings.member_id = ? AND NOT backings.released", member)
}

// Back places one of the member's backings on a version, moving it there if it is on another of the same description.
func (s *Service) Back(tx *database.Tx, member models.ID, version models.DescriptionVersion) error {
	if held, err := database.Exists(Held(tx, member).Where("version_id = ?", version.ID)); err != nil || held {
		return err
	}
	if err := checkBackable(tx, version); err != nil {
		return err
	}
	if err := release(tx, member, version.DescriptionID); err != nil {
		return err
	}
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return err
	}
	held, err := database.Count(Held(tx, member))
	if err != nil {
		return err
	}
	if held >= rules.Minority.Backings {
		return models.Conflict(models.Msg("backing.error.none_left").Count(rules.Minority.Backings))
	}
	if err := tx.Save(&models.Backing{MemberID: member, VersionID: version.ID, DescriptionID: version.DescriptionID}).Error; err != nil {
		return err
	}
	published, err := database.Exists(publications(tx).Where("version_id = ?", version.ID))
	if err == nil && published {
		err = s.checkCommitments(tx, member)
	}
	if err != nil {
		return err
	}
	return s.Recount(tx, version.DescriptionID)
}

// Unback takes the member's backing, if any, from a description.
func (s *Service) Unback(tx *database.Tx, member, description models.ID) error {
	if held, err := database.Exists(Held(tx, member).Where("description_id = ?", description)); err != nil || !held {
		return err
	}
	if err := release(tx, member, description); err != nil {
		return err
	}
	return s.Recount(tx, description)
}

// Confirm records whether a backer wishes the version that they back to be published.
func (s *Service) Confirm(tx *database.Tx, backing models.Backing, confirmed bool) error {
	if err := tx.Model(&backing).Update("confirmed", confirmed).Error; err != nil || !confirmed {
		return err
	}
	return s.checkCommitments(tx, backing.MemberID)
}

// Settle forgets the released backings of a version that no longer leans on them. Once its publication has ended,
// the backers who remain must confirm afresh before there is another.
func Settle(tx *database.Tx, version models.ID, ended bool) error {
	if err := tx.Where("version_id = ? AND released", version).Delete(&models.Backing{}).Error; err != nil || !ended {
		return err
	}
	return tx.Model(&models.Backing{}).Where("version_id = ?", version).Update("confirmed", false).Error
}

func release(tx *database.Tx, member, description models.ID) error {
	own := func() *gorm.DB { return Held(tx, member).Where("description_id = ?", description) }
	err := own().Where("version_id IN (?)", publications(tx).Where("published").Select("version_id")).
		Select("released", "confirmed").Updates(models.Backing{Released: true}).Error
	if err != nil {
		return err
	}
	return own().Delete(&models.Backing{}).Error
}

// checkCommitments keeps a member behind no more publications than they have backings, counting those they have just left.
func (s *Service) checkCommitments(tx *database.Tx, member models.ID) error {
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return err
	}
	committed, err := database.Count(tx.Model(&models.Backing{}).Distinct("description_id").
		Where("member_id = ? AND (confirmed OR version_id IN (?))", member, publications(tx).Select("version_id")))
	if err == nil && committed > rules.Minority.Backings {
		return models.Conflict(models.Msg("backing.error.occupied").Count(rules.Minority.Backings))
	}
	return err
}

func checkBackable(tx *database.Tx, version models.DescriptionVersion) error {
	if version.Standing == models.StandingRetired {
		return models.Conflict(models.Msg("backing.error.retired"))
	}
	accepted, err := database.Exists(tx.Model(&models.DescriptionVersion{}).
		Where("description_id = ? AND standing = ?", version.DescriptionID, models.StandingAccepted))
	if accepted {
		return models.Conflict(models.Msg("backing.error.accepted"))
	}
	return err
}

func publications(tx *database.Tx) *gorm.DB { return tx.Model(&models.MinorityPublication{}) }
