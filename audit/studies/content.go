package studies

import (
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares studies to moderation and image collection. What members wrote of one is its written cases, the names of
// products, and the replies that they collected.
func Content(queue *jobs.Queue) content.Kind {
	const next = content.Paragraph
	return content.Kind{
		Name: models.TargetStudy, Table: "studies", Path: content.OwnPage(models.StudyPath),
		Text: content.Text{Columns: "t.author_id, TRUE AS anonymous, t.moderation, t.systems AS title, " +
			"COALESCE((SELECT string_agg(prompt, '\n\n' ORDER BY position) FROM study_cases WHERE study_id = t.id AND author_id = t.author_id AND report_id IS NULL), '')" +
			next + "t.community AS text"},
		Images: content.Images{
			Uses: "SELECT 1 FROM study_replies WHERE image_id = images.id",
			Of:   "SELECT image_id FROM study_replies WHERE study_id = ? AND image_id IS NOT NULL",
		},
		Moderation: content.Moderation{Visible: policies.Studies, Purge: purge, StateChanged: func(tx *database.Tx, id models.ID) error {
			study, err := database.One[models.Study](tx.Where("id = ?", id))
			if err != nil {
				return models.IfNotFound(err, nil)
			}
			return announce(tx, queue, study)
		}},
		PurgeCopies: map[models.TargetKind]content.Step{models.TargetFinding: DropFinding, models.TargetDescription: Records{}.DropDescription},
	}
}

func purge(tx *database.Tx, id models.ID) error {
	if err := tx.Where("study_id = ?", id).Delete(&models.StudyCase{}).Error; err != nil {
		return err
	}
	return tx.Exec("UPDATE studies SET systems = '', arms = NULL, question = NULL WHERE id = ?", id).Error
}

// DropFinding destroys the studies of a received finding whose words are gone.
func DropFinding(tx *database.Tx, id models.ID) error {
	return tx.Where("finding_id = ?", id).Delete(&models.Study{}).Error
}

// Records destroys the studies of words that have been withdrawn. It implements descriptions.Dependent.
type Records struct{}

// DropVersions implements descriptions.Dependent.
func (Records) DropVersions(tx *database.Tx, versions []models.ID) error {
	return tx.Where("version_id IN ?", versions).Delete(&models.Study{}).Error
}

// DropDescription implements descriptions.Dependent.
func (Records) DropDescription(tx *database.Tx, id models.ID) error {
	return tx.Where("description_id = ?", id).Delete(&models.Study{}).Error
}
