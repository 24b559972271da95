package motions

import (
	"gorm.io/gorm"

	"auditorium/audit/descriptions"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// maxOffered bounds the descriptions and findings on offer. An older one is proposed from its own page.
const maxOffered = 200

// aboutDescription is a form that offers the descriptions whose version, in the given column, has one of the standings.
func aboutDescription(motion *models.Motion, versionColumn string, standings ...models.Standing) proposals.Form {
	return proposals.Form{
		Subject: proposals.Reference("description", &motion.Description),
		Eligible: func(tx *database.Tx, actor models.Actor) *gorm.DB {
			return policies.Descriptions(tx, actor).Select("descriptions.id, v.title AS name").
				Joins("JOIN description_versions v ON v.id = "+versionColumn).Where("v.standing IN ?", standings).
				Order("descriptions.created_at DESC").Limit(maxOffered)
		},
	}
}

func findDescription(tx *database.Tx, actor models.Actor, motion models.Motion) (models.Description, error) {
	description, err := descriptions.Find(tx, actor, motion.Description)
	if err == nil && description.Moderation != models.ModerationVisible {
		err = models.NotFound()
	}
	return description, models.IfNotFound(err, models.Invalid("description", models.Msg("motion.error.no_description")))
}
