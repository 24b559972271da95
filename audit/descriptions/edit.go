package descriptions

import (
	"context"

	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Patch makes a new version from the latest, with the fields that it has.
type Patch struct {
	Title     *string          `json:"title,omitempty"`
	Text      *string          `json:"text,omitempty"`
	Instead   *string          `json:"instead,omitempty"`
	Systems   *[]string        `json:"systems,omitempty"`
	HarmTags  *[]models.Tag    `json:"harm_tags,omitempty"`
	GroupTags *[]models.Tag    `json:"group_tags,omitempty"`
	Severity  *models.Severity `json:"severity,omitempty"`
	Anonymous *bool            `json:"anonymous,omitempty" doc:"For its author alone. It makes no new version."`
	Credit    *bool            `json:"credit,omitempty" doc:"For its author alone. It makes no new version."`
}

// Latest is the version that Edit starts from, with only its own labels: inherited ones may come from private reports.
func (s *Service) Latest(ctx context.Context, actor models.Actor, id models.ID) (Version, error) {
	tx := s.DB.Read(ctx)
	description, err := s.findEditable(tx, actor, id)
	if err != nil {
		return Version{}, err
	}
	latest, err := FindVersion(tx, description.LatestVersionID)
	return viewVersion(latest, nil), err
}

// Edit adds an open version. An accepted or retired version stays in force until the new one is accepted.
func (s *Service) Edit(ctx context.Context, actor models.Actor, id models.ID, patch Patch) (Description, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Description, error) {
		find := s.findEditable
		if patch.onlyUnsigns() {
			find = findSignedIn
		}
		description, err := find(tx, actor, id)
		if err != nil {
			return Description{}, err
		}
		if err := models.CheckSeenView(ctx, func() (Description, error) { return s.view(tx, actor, description) }); err != nil {
			return Description{}, err
		}
		latest, err := FindVersion(tx, description.LatestVersionID)
		if err != nil {
			return Description{}, err
		}
		content, err := checkContent(patch.apply(latest.DescriptionContent))
		if err != nil {
			return Description{}, err
		}
		if err := s.sign(tx, actor, &description, patch); err != nil {
			return Description{}, err
		}
		if !models.Same(content, latest.DescriptionContent) {
			if err := s.addVersion(tx, actor, &description, content); err != nil {
				return Description{}, err
			}
		}
		return s.view(tx, actor, description)
	})
}

// onlyUnsigns is true of a patch that takes the author's name away and does nothing else, which no charter or suspension forbids.
func (p Patch) onlyUnsigns() bool {
	byline := Patch{Anonymous: p.Anonymous, Credit: p.Credit}
	return p == byline && p != Patch{} && (p.Anonymous == nil || *p.Anonymous) && (p.Credit == nil || !*p.Credit)
}

func findSignedIn(tx *database.Tx, actor models.Actor, id models.ID) (models.Description, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Description{}, err
	}
	return Find(tx, actor, id)
}

func (s *Service) findEditable(tx *database.Tx, actor models.Actor, id models.ID) (models.Description, error) {
	description, err := findSignedIn(tx, actor, id)
	if err == nil {
		_, err = s.Policy.Authorize(tx, actor, charter.EditDescription, policies.Subject{Author: description.AuthorID})
	}
	return description, err
}

// sign changes how the author is named, here and outside.
func (s *Service) sign(tx *database.Tx, actor models.Actor, description *models.Description, patch Patch) (err error) {
	wanted := description.Authorship
	models.Apply(&wanted.Anonymous, patch.Anonymous)
	models.Apply(&wanted.Credit, patch.Credit)
	if !description.By(actor) && (patch.Anonymous != nil || patch.Credit != nil) {
		return models.Forbidden(models.Msg("description.error.not_your_byline"))
	}
	if wanted == description.Authorship {
		return nil
	}
	if description.Authorship, err = policies.Sign(actor, wanted.Anonymous, wanted.Credit); err != nil {
		return err
	}
	if err := tx.Save(description).Error; err != nil {
		return err
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{Description: description.ID})
}

func (s *Service) addVersion(tx *database.Tx, actor models.Actor, description *models.Description, content models.DescriptionContent) error {
	inForce, err := FindVersion(tx, description.VersionID)
	if err != nil {
		return err
	}
	earlier, err := database.Count(tx.Model(&models.DescriptionVersion{}).Where("description_id = ?", description.ID))
	if err != nil {
		return err
	}
	version := models.DescriptionVersion{
		ID: models.NewID(), DescriptionID: description.ID, Number: earlier + 1, AuthorID: actor.ID,
		DescriptionContent: content, Standing: models.StandingOpen,
	}
	if err := tx.Create(&version).Error; err != nil {
		return err
	}
	description.LatestVersionID = version.ID
	if inForce.AcceptedAt == nil {
		description.VersionID = version.ID
	}
	if err := tx.Save(description).Error; err != nil {
		return err
	}
	if description.VersionID != version.ID {
		return fulltext.Index(tx, Content(), description.ID)
	}
	return s.putInForce(tx, version)
}

func (p Patch) apply(c models.DescriptionContent) models.DescriptionContent {
	models.Apply(&c.Title, p.Title)
	models.Apply(&c.Text, p.Text)
	models.Apply(&c.Instead, p.Instead)
	models.Apply(&c.Systems, p.Systems)
	models.Apply(&c.HarmTags, p.HarmTags)
	models.Apply(&c.GroupTags, p.GroupTags)
	models.Apply(&c.Severity, p.Severity)
	return c
}
