package drives

import (
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares drives to search and moderation.
func Content() content.Kind {
	return content.Kind{
		Name: models.TargetDrive, Table: "drives", Path: content.OwnPage(models.DrivePath),
		Text:       content.Text{Columns: "t.author_id, t.moderation, t.system AS edition, t.title, t.brief AS text"},
		Moderation: content.Moderation{Visible: policies.Drives, Purge: purge},
		Search:     &content.Search{Texts: searchTexts, Matches: searchMatches},
	}
}

func purge(tx *database.Tx, id models.ID) error {
	return tx.Exec("UPDATE drives SET title = '', brief = '', system = '' WHERE id = ?", id).Error
}

func searchTexts(tx *database.Tx, id models.ID) ([]string, error) {
	drive, err := database.One[models.Drive](tx.Where("id = ?", id))
	return []string{drive.Title, drive.System, drive.Brief}, err
}

func searchMatches(tx *database.Tx, actor models.Actor, ids []models.ID) ([]content.Match, error) {
	return content.Matches(policies.Drives(tx, actor).Where("drives.id IN ?", ids), "id, title, brief AS text, 'members' AS audience, created_at")
}
