package translations

import (
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares translations to moderation. They say what their description says, and so are purged with it.
func Content() content.Kind {
	purgeBy := func(column string) content.Step {
		return func(tx *database.Tx, id models.ID) error {
			return tx.Exec("UPDATE translations SET title = '', text = '', instead = '' WHERE "+column+" = ?", id).Error
		}
	}
	return content.Kind{
		Name: models.TargetTranslation, Table: "translations", Path: content.OwnPage(models.TranslationPath),
		Text:        content.Text{Columns: content.Signed + "t.title, t.text" + content.Paragraph + "t.instead AS text, t.description_id AS parent_id"},
		Moderation:  content.Moderation{Visible: policies.Translations, Purge: purgeBy("id")},
		PurgeCopies: map[models.TargetKind]content.Step{models.TargetDescription: purgeBy("description_id")},
	}
}

// Records implements descriptions.Dependent, so that words which their author takes back do not live on in another language.
type Records struct{}

// DropVersions deletes the translations of the versions.
func (Records) DropVersions(tx *database.Tx, versions []models.ID) error {
	return tx.Where("version_id IN ?", versions).Delete(&models.Translation{}).Error
}

// DropDescription has nothing to add to DropVersions.
func (Records) DropDescription(*database.Tx, models.ID) error { return nil }
