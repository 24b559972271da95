package descriptions

import (
	"slices"

	"gorm.io/gorm"

	"auditorium/audit/reports"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares descriptions to search and moderation.
func Content() content.Kind {
	const next = content.Paragraph
	// One that was accepted or published is the community's. Its author may be gone, so any member can appeal.
	const common = `(EXISTS (SELECT 1 FROM description_versions WHERE description_id = t.id AND accepted_at IS NOT NULL)
		OR EXISTS (SELECT 1 FROM findings WHERE description_id = t.id)) AS common, `
	return content.Kind{
		Name: models.TargetDescription, Table: "descriptions", Path: content.OwnPage(models.DescriptionPath),
		// Members read both the version in force and any newer one, so either may be what is wrong.
		Text: content.Text{
			Columns: content.Signed + common + "t.latest_version_id AS edition, v.title, v.text" + next + "v.instead" + next +
				"COALESCE(n.title" + next + "n.text" + next + "n.instead, '') AS text",
			Join: `JOIN description_versions v ON v.id = t.version_id
				LEFT JOIN description_versions n ON n.id = t.latest_version_id AND n.id <> v.id`,
			Shared: "NOT t.withdrawn",
		},
		Moderation: content.Moderation{Visible: policies.Descriptions, Purge: purge},
		Search:     &content.Search{Texts: searchTexts, Matches: searchMatches},
	}
}

func purge(tx *database.Tx, id models.ID) error {
	return tx.Exec(`UPDATE description_versions SET title = '', text = '', instead = '', systems = NULL, harm_tags = NULL, group_tags = NULL
		WHERE description_id = ?`, id).Error
}

// Searched is the descriptions that a search may show the actor, each with its version in force as v.
func Searched(tx *database.Tx, actor models.Actor) *gorm.DB {
	return policies.Descriptions(tx, actor).Joins("JOIN description_versions v ON v.id = descriptions.version_id")
}

func searchMatches(tx *database.Tx, actor models.Actor, ids []models.ID) ([]content.Match, error) {
	return content.Matches(Searched(tx, actor).Where("descriptions.id IN ?", ids),
		"descriptions.id, v.title, v.text, v.instead AS fix, 'members' AS audience, descriptions.created_at")
}

func searchTexts(tx *database.Tx, id models.ID) ([]string, error) {
	description, err := database.One[models.Description](tx.Where("id = ?", id))
	if err != nil {
		return nil, err
	}
	return VersionTexts(tx, description.VersionID, description.LatestVersionID)
}

// VersionTexts is the searchable words of the versions.
func VersionTexts(tx *database.Tx, ids ...models.ID) ([]string, error) {
	versions, err := database.All[models.DescriptionVersion](tx.Where("id IN ?", ids))
	var texts []string
	for _, v := range versions {
		texts = slices.Concat(texts, []string{v.Title, v.Text, v.Instead}, v.Systems, reports.TagTexts(v.HarmTags, v.GroupTags))
	}
	return texts, err
}
