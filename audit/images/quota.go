package images

import (
	"github.com/dustin/go-humanize"

	"auditorium/internal/database"
	"auditorium/internal/media"
	"auditorium/models"
)

// RequireRoom refuses when a member's images, with so many more bytes, would pass the quota.
func (s *Service) RequireRoom(tx *database.Tx, owner models.ID, more int64) error {
	if s.Quota == 0 {
		return nil
	}
	var used int64
	err := tx.Model(&models.Image{}).Where("owner_id = ?", owner).Select("CAST(coalesce(sum(bytes), 0) AS BIGINT)").Scan(&used).Error
	if err != nil || used+more <= s.Quota {
		return err
	}
	full := models.Msg("image.error.quota", "limit", humanize.Bytes(uint64(s.Quota)))
	return &models.Error{Kind: models.KindTooLarge, Message: full, Fields: []models.FieldError{{Field: media.Field, Message: full}}}
}
