package reports

import (
	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// checkMove lets a report stay in a drive that has ended, or leave it, but join only one that is running.
func checkMove(tx *database.Tx, actor models.Actor, report models.Report, drive *models.ID) error {
	if drive == nil || *drive == "" || *drive == report.DriveID {
		return nil
	}
	notRunning := models.Invalid("drive", models.Msg("report.error.drive_not_running"))
	if !models.Storable(string(*drive)) {
		return notRunning
	}
	return models.IfNotFound(database.Require(policies.RunningDrives(tx, actor).Where("id = ?", *drive)), notRunning)
}

// saveUnedited stores a report whose words are as they were. A drive's charts count by day, so a move changes its facets.
func saveUnedited(tx *database.Tx, before models.Report, report *models.Report) error {
	if err := tx.Save(report).Error; err != nil || report.DriveID == before.DriveID {
		return err
	}
	merges, err := catalog.LoadMerges(tx)
	if err != nil {
		return err
	}
	return refile(tx, merges, report.ID)
}
