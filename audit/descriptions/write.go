package descriptions

import (
	"context"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/lists"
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

// MayWrite is the refusal that Write would give the actor, so that nobody fills in a form in vain.
func (s *Service) MayWrite(ctx context.Context, actor models.Actor) error {
	_, err := s.Policy.Authorize(s.DB.Read(ctx), actor, charter.WriteDescription, policies.Subject{})
	return err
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
		ID: description.VersionID, DescriptionID: description.ID, Number: 1, AuthorID: actor.ID, DescriptionContent: content, Standing: models.StandingOpen,
	}
	if err := tx.Create(&first).Error; err != nil {
		return description, err
	}
	if err := link(tx, actor, description.ID, draft.Reports); err != nil {
		return description, err
	}
	return description, fulltext.Index(tx, Content(), description.ID)
}

func checkContent(c models.DescriptionContent) (models.DescriptionContent, error) {
	var p models.Problems
	c.Title = p.Required("title", c.Title, models.MaxTitle)
	c.Text = p.Required("text", c.Text, models.MaxText)
	c.Instead = p.Optional("instead", c.Instead, models.MaxText)
	c.Severity = catalog.CheckSeverity(&p, c.Severity)
	c.HarmTags = catalog.CheckTags(&p, "harm_tags", c.HarmTags)
	c.GroupTags = catalog.CheckTags(&p, "group_tags", c.GroupTags)
	c.Systems = lists.Map(c.Systems, func(name string) string { return p.Required("systems", name, models.MaxTitle) })
	if len(c.Systems) > maxSystems {
		p.Add("systems", models.Msg("error.too_many").Int("limit", maxSystems))
	}
	return c, p.Err()
}
