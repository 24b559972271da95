package reports

import (
	"gorm.io/gorm/clause"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Link ties a report to a description. The caller has checked that the actor may do so.
func Link(tx *database.Tx, description, report models.ID) error {
	return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&models.DescriptionReport{DescriptionID: description, ReportID: report}).Error
}

// Unlink undoes Link. It is models.NotFound if the two were not linked.
func Unlink(tx *database.Tx, description, report models.ID) error {
	return database.Affected(tx.Delete(&models.DescriptionReport{DescriptionID: description, ReportID: report}))
}

// UnlinkAll unties every report from a description.
func UnlinkAll(tx *database.Tx, description models.ID) error {
	return tx.Where("description_id = ?", description).Delete(&models.DescriptionReport{}).Error
}

// linkFiled ties the report that the actor is filing to a description that they may see.
func linkFiled(tx *database.Tx, actor models.Actor, description, report models.ID) error {
	if err := database.Require(policies.Descriptions(tx, actor).Where("descriptions.id = ?", description)); err != nil {
		return models.IfNotFound(err, models.Invalid("descriptions", models.Msg("report.error.no_description")))
	}
	return Link(tx, description, report)
}
