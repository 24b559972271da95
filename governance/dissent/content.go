package dissent

import (
	"gorm.io/gorm"

	"auditorium/audit/descriptions"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares dissent to search and moderation.
func Content() content.Kind {
	return content.Kind{
		Name: models.TargetDissent, Table: "dissents", Path: models.DissentPath,
		Text:       content.Text{Columns: content.Signed + "t.text, t.description_id AS parent_id", Shared: "NOT t.withdrawn"},
		Moderation: content.Moderation{Visible: inView, Purge: purge},
		Search:     &content.Search{Texts: searchTexts, Matches: searchMatches},
	}
}

func inView(tx *database.Tx, actor models.Actor) *gorm.DB {
	return policies.ForMembers(tx.Model(&models.Dissent{}), actor).
		Where("moderation = ? AND description_id IN (?)", models.ModerationVisible, policies.DescriptionPlaces(tx, actor).Select("id"))
}

func purge(tx *database.Tx, id models.ID) error {
	return tx.Exec("UPDATE dissents SET text = '' WHERE id = ?", id).Error
}

func searchTexts(tx *database.Tx, id models.ID) ([]string, error) {
	return database.Column[string](tx.Model(&models.Dissent{}).Where("id = ? AND NOT withdrawn", id), "text")
}

func searchMatches(tx *database.Tx, actor models.Actor, ids []models.ID) ([]content.Match, error) {
	query := descriptions.Searched(tx, actor).Joins("JOIN dissents ON dissents.description_id = descriptions.id").
		Where("dissents.id IN ? AND NOT dissents.withdrawn", ids)
	return content.Matches(policies.Unmoderated(query, "dissents", actor),
		"dissents.id, descriptions.id AS parent_id, v.title, dissents.text, 'members' AS audience, dissents.created_at")
}
