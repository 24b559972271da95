// Package translations keeps members' translations of descriptions, so that nobody votes on words that they cannot read.
//
// A translation belongs to one version, and has no standing of its own: votes, guidance and findings use the original.
package translations

import (
	"context"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Service takes and shows translations.
type Service struct {
	DB     *database.DB
	Site   models.Site
	Policy *policies.Policy
}

// Words are the parts of a description that are translated.
type Words struct {
	Title   string `json:"title"`
	Text    string `json:"text"`
	Instead string `json:"instead" required:"false" doc:"Needed if the original has it."`
}

// Stamp changes with any of the words.
func (w Words) Stamp() models.Stamp { return models.StampOf(w.Title, w.Text, w.Instead) }

// Translation is a translation as one member may see it.
type Translation struct {
	ID          models.ID `json:"id"`
	URL         string    `json:"url"`
	Description models.ID `json:"description"`
	Version     int       `json:"version" doc:"The version that it translates."`
	Language    string    `json:"language"`
	Words
	models.Byline
	Hidden    bool      `json:"hidden,omitempty" doc:"A moderator hid it, and only its author sees it."`
	UpdatedAt time.Time `json:"updated_at"`
}

// Translated is one version of a description with its translations.
type Translated struct {
	Description models.ID     `json:"description"`
	Version     int           `json:"version"`
	Original    Words         `json:"original"`
	Items       []Translation `json:"items" doc:"Up to 50, by language."`
	MayOffer    bool          `json:"may_offer"`
}

// Of is the translations of the numbered version or, for zero, of the one in force.
func (s *Service) Of(ctx context.Context, actor models.Actor, description models.ID, number int) (Translated, error) {
	tx := s.DB.Read(ctx)
	version, err := findVersion(tx, actor, description, number)
	if err != nil {
		return Translated{}, err
	}
	rows, err := database.All[models.Translation](policies.Translations(tx, actor).Where("version_id = ?", version.ID).Order("language, created_at, id"))
	if err != nil {
		return Translated{}, err
	}
	items, err := s.views(tx, actor, version.Number, rows)
	return Translated{
		Description: description, Version: version.Number, Original: Words{version.Title, version.Text, version.Instead}, Items: items,
		MayOffer: s.Policy.Allows(tx, actor, charter.WriteDescription, policies.Subject{}),
	}, err
}

// Get is one translation.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Translation, error) {
	tx := s.DB.Read(ctx)
	row, err := database.One[models.Translation](policies.Translations(tx, actor).Where("translations.id = ?", id))
	if err != nil {
		return Translation{}, err
	}
	version, err := descriptions.FindVersion(tx, row.VersionID)
	if err != nil {
		return Translation{}, err
	}
	return database.Only(s.views(tx, actor, version.Number, []models.Translation{row}))
}

func findVersion(tx *database.Tx, actor models.Actor, id models.ID, number int) (models.DescriptionVersion, error) {
	description, err := descriptions.Find(tx, actor, id)
	if err != nil {
		return models.DescriptionVersion{}, err
	}
	return descriptions.Numbered(tx, description, number)
}

func (s *Service) views(tx *database.Tx, actor models.Actor, version int, rows []models.Translation) ([]Translation, error) {
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return lists.Map(rows, func(row models.Translation) Translation {
		return Translation{
			ID: row.ID, URL: s.Site.URL(models.TranslationPath(row.ID)), Description: row.DescriptionID, Version: version, Language: row.Language,
			Words: Words{row.Title, row.Text, row.Instead}, Byline: bylines.Of(row.Authorship),
			Hidden: row.Moderation == models.ModerationHidden, UpdatedAt: row.UpdatedAt,
		}
	}), err
}
