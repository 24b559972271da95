package descriptions

import (
	"auditorium/internal/database"
	"auditorium/models"
)

// Attach links the report that the actor is filing in tx to a description.
func Attach(tx *database.Tx, actor models.Actor, id, report models.ID) error {
	if err := Require(tx, actor, id); err != nil {
		return models.IfNotFound(err, models.Invalid("descriptions", models.Msg("report.error.no_description")))
	}
	return link(tx, actor, id, []models.ID{report})
}
