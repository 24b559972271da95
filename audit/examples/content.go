package examples

import (
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares members' worked examples to moderation and image collection.
func Content() content.Kind {
	return content.Kind{
		Name: models.TargetExample, Table: "examples", Path: func(_, id models.ID) string { return models.ExamplePath(string(id)) },
		Text: content.Text{Columns: content.Signed + "t.title, t.evidence, t.why" + content.Paragraph + "t.nudge AS text"},
		Images: content.Images{
			Uses: "SELECT 1 FROM example_images WHERE image_id = images.id",
			Of:   "SELECT image_id FROM example_images WHERE example_id = ?",
		},
		Moderation: content.Moderation{Visible: policies.Examples, Purge: purge},
	}
}

func purge(tx *database.Tx, id models.ID) error { return tx.Delete(&models.Example{ID: id}).Error }
