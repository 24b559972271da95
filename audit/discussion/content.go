package discussion

import (
	"gorm.io/gorm"

	"auditorium/audit/reports"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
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
		Search:     &content.Search{Public: true, Texts: searchTexts, Matches: searchMatches, Sealed: ownPrivate},
		Resealed:   func(tx *database.Tx, id models.ID) error { return fulltext.Index(tx, Content(), id) },
	}
}

func purge(tx *database.Tx, id models.ID) error {
	return tx.Exec("UPDATE comments SET text = '' WHERE id = ?", id).Error
}

func searchTexts(tx *database.Tx, id models.ID) ([]string, error) {
	rows, err := database.All[models.Comment](tx.Select("id", "text").Where("id = ? AND NOT withdrawn", id))
	return lists.Map(rows, func(c models.Comment) string { return c.Text }), err
}

func ownPrivate(tx *database.Tx, actor models.Actor) *gorm.DB {
	return policies.Comments(tx, actor).Select("comments.id").Where("comments.author_id = ? AND comments.audience = ?", actor.ID, models.AudiencePrivate)
}

func searchMatches(tx *database.Tx, actor models.Actor, ids []models.ID) ([]content.Match, error) {
	query, err := reports.Searched(tx, actor)
	if err != nil {
		return nil, err
	}
	const narrower = "CASE WHEN c.audience = 'public' OR reports.audience = 'private' THEN reports.audience ELSE c.audience END"
	return content.Matches(query.Joins("JOIN (?) c ON c.report_id = reports.id", policies.Comments(tx, actor).Where("comments.id IN ?", ids)),
		"c.id, reports.id AS parent_id, v.title, c.text, v.graphic, "+narrower+" AS audience, c.created_at"+sealing.From("c.id", "v.id"))
}
