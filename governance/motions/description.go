package motions

import (
	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

func findDescription(tx *database.Tx, actor models.Actor, motion models.Motion) (models.Description, error) {
	description, err := descriptions.Find(tx, actor, motion.Description)
	if err == nil && description.Moderation != models.ModerationVisible {
		err = models.NotFound()
	}
	return description, models.IfNotFound(err, models.Invalid("description", models.Msg("motion.error.no_description")))
}

// aboutVersion fills a question's {title}, which is left out once the viewer may no longer see the description.
func aboutVersion(tx *database.Tx, viewer models.Actor, question models.Key, version models.ID) (models.Message, error) {
	titles, err := database.Column[string](tx.Model(&models.DescriptionVersion{}).
		Where("id = ? AND description_id IN (?)", version, policies.Descriptions(tx, viewer).Select("id")), "title")
	title := models.Msg("motion.title.gone")
	if len(titles) > 0 {
		title = models.Msg("motion.title", "title", titles[0])
	}
	return models.Msg(question).Phrase("title", title), err
}
