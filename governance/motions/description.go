package motions

import (
	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/models"
)

func findDescription(tx *database.Tx, actor models.Actor, motion models.Motion) (models.Description, error) {
	description, err := descriptions.Find(tx, actor, motion.Description)
	if err == nil && description.Moderation != models.ModerationVisible {
		err = models.NotFound()
	}
	return description, models.IfNotFound(err, models.Invalid("description", models.Msg("motion.error.no_description")))
}
