package discussion

import (
	"auditorium/audit/reports"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares comments to search and moderation.
func Content() content.Kind {
	return content.Kind{
		Name: models.TargetComment, Table: "comments", Path: models.CommentPath,
		Text: content.Text{
			Columns: content.Signed + "t.text, t.report_id AS parent_id", Join: "JOIN reports r ON r.id = t.report_id",
			Shared: "NOT t.withdrawn AND t.audience <> 'private' AND r.audience <> 'private'",
		},
		Moderation: content.Moderation{Visible: policies.Comments, Purge: purge},
		Search:     &content.Search{Public: true, Texts: searchTexts, Matches: searchMatches},
	}
}

func purge(tx *database.Tx, id models.ID) error {
	return tx.Exec("UPDATE comments SET text = '' WHERE id = ?", id).Error
}

func searchTexts(tx *database.Tx, id models.ID) ([]string, error) {
	return database.Column[string](tx.Model(&models.Comment{}).Where("id = ? AND NOT withdrawn", id), "text")
}

func searchMatches(tx *database.Tx, actor models.Actor, ids []models.ID) ([]content.Match, error) {
	query, err := reports.Searched(tx, actor)
	if err != nil {
		return nil, err
	}
	const narrower = "CASE WHEN c.audience = 'public' OR reports.audience = 'private' THEN reports.audience ELSE c.audience END"
	return content.Matches(query.Joins("JOIN (?) c ON c.report_id = reports.id", policies.Comments(tx, actor).Where("comments.id IN ?", ids)),
		"c.id, reports.id AS parent_id, v.title, c.text, v.graphic, "+narrower+" AS audience, c.created_at")
}
