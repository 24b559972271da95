package reports

import (
	"gorm.io/gorm/clause"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Link ties some reports to a description. The caller has checked that the actor may do so.
func Link(tx *database.Tx, description models.ID, reports ...models.ID) error {
	rows := lists.Map(reports, func(report models.ID) models.DescriptionReport {
		return models.DescriptionReport{DescriptionID: description, ReportID: report}
	})
	return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&rows).Error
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
