package images

import (
	"auditorium/internal/database"
	"auditorium/models"
)

// HandOver gives a report's images to its new author. It refuses if their owner uses one elsewhere, where it would
// then change or vanish at someone else's word.
func (s *Service) HandOver(tx *database.Tx, report, to models.ID) error {
	const inReports = "SELECT image_id FROM report_images JOIN report_revisions r ON r.id = revision_id WHERE r.report_id "
	elsewhere := "EXISTS (" + inReports + "<> ? AND image_id = images.id)"
	for _, kind := range s.Kinds {
		if kind.Images.Uses != "" && kind.Name != models.TargetReport {
			elsewhere += " OR EXISTS (" + kind.Images.Uses + ")"
		}
	}
	const own = "images.owner_id IS NOT NULL AND images.id IN (" + inReports + "= ?)"
	if shared, err := database.Exists(tx.Model(&models.Image{}).Where(own, report).Where("("+elsewhere+")", report)); err != nil {
		return err
	} else if shared {
		return models.Conflict(models.Msg("claim.error.shared_image"))
	}
	return tx.Model(&models.Image{}).Where(own, report).Update("owner_id", to).Error
}
