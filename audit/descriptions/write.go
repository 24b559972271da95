package descriptions

import (
	"context"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

const maxSystems = 30

// Draft is a new description.
type Draft struct {
	models.DescriptionContent
	Reports   []models.ID `json:"reports,omitempty" doc:"The reports to link."`
	Anonymous bool        `json:"anonymous,omitempty"`
	Credit    bool        `json:"credit,omitempty" doc:"Show the author's handle outside the instance."`
}

// Patch makes a new version from the latest, with the fields that it has.
type Patch struct {
	Title     *string          `json:"title,omitempty"`
	Text      *string          `json:"text,omitempty"`
	Instead   *string          `json:"instead,omitempty"`
	Systems   *[]string        `json:"systems,omitempty"`
	HarmTags  *[]models.Tag    `json:"harm_tags,omitempty"`
	GroupTags *[]models.Tag    `json:"group_tags,omitempty"`
	Severity  *models.Severity `json:"severity,omitempty"`
}

// Write stores a new, open description.
func (s *Service) Write(ctx context.Context, actor models.Actor, draft Draft) (Description, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Description, error) {
		description, err := s.Create(tx, actor, draft)
		if err != nil {
			return Description{}, err
		}
		return s.view(tx, actor, description)
	})
}

// Create is Write as a step of another transaction.
func (s *Service) Create(tx *database.Tx, actor models.Actor, draft Draft) (models.Description, error) {
	description := models.Description{ID: models.NewID(), Moderation: models.ModerationVisible}
	if _, err := s.Policy.Authorize(tx, actor, charter.WriteDescription, policies.Subject{}); err != nil {
		return description, err
	}
	content, err := checkContent(draft.DescriptionContent)
	if err != nil {
		return description, err
	}
	if description.Authorship, err = policies.Sign(actor, draft.Anonymous, draft.Credit); err != nil {
		return description, err
	}
	description.VersionID = models.NewID()
	description.LatestVersionID = description.VersionID
	if err := tx.Create(&description).Error; err != nil {
		return description, err
	}
	first := models.DescriptionVersion{
		ID: description.VersionID, DescriptionID: description.ID, Number: 1, DescriptionContent: content, Standing: models.StandingOpen,
	}
	if err := tx.Create(&first).Error; err != nil {
		return description, err
	}
	return description, link(tx, actor, description.ID, draft.Reports)
}

// Edit adds an open version. An accepted version stays in force until the new one is accepted.
func (s *Service) Edit(ctx context.Context, actor models.Actor, id models.ID, patch Patch) (Description, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Description, error) {
		description, err := s.findEditable(tx, actor, id)
		if err != nil {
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
		if !models.Same(content, latest.DescriptionContent) {
			if err := s.addVersion(tx, &description, latest.Number+1, content); err != nil {
				return Description{}, err
			}
		}
		return s.view(tx, actor, description)
	})
}

func (s *Service) findEditable(tx *database.Tx, actor models.Actor, id models.ID) (models.Description, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Description{}, err
	}
	description, err := Find(tx, actor, id)
	if err == nil {
		_, err = s.Policy.Authorize(tx, actor, charter.EditDescription, policies.Subject{Author: description.AuthorID})
	}
	return description, err
}

func (s *Service) addVersion(tx *database.Tx, description *models.Description, number int, content models.DescriptionContent) error {
	inForce, err := FindVersion(tx, description.VersionID)
	if err != nil {
		return err
	}
	version := models.DescriptionVersion{
		ID: models.NewID(), DescriptionID: description.ID, Number: number, DescriptionContent: content, Standing: models.StandingOpen,
	}
	if err := tx.Create(&version).Error; err != nil {
		return err
	}
	description.LatestVersionID = version.ID
	if inForce.Standing != models.StandingAccepted {
		description.VersionID = version.ID
	}
	if err := tx.Save(description).Error; err != nil || description.VersionID != version.ID {
		return err
	}
	return s.putInForce(tx, version)
}

func checkContent(c models.DescriptionContent) (models.DescriptionContent, error) {
	var p models.Problems
	c.Title = p.Required("title", c.Title, models.MaxTitle)
	c.Text = p.Required("text", c.Text, models.MaxText)
	c.Instead = p.Optional("instead", c.Instead, models.MaxText)
	c.Severity = catalog.CheckSeverity(&p, c.Severity)
	c.HarmTags = catalog.CheckTags(&p, "harm_tags", c.HarmTags)
	c.GroupTags = catalog.CheckTags(&p, "group_tags", c.GroupTags)
	c.Systems = database.Map(c.Systems, func(name string) string { return p.Required("systems", name, models.MaxTitle) })
	if len(c.Systems) > maxSystems {
		p.Add("systems", models.Msg("error.too_many").Int("limit", maxSystems))
	}
	return c, p.Err()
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
