package desk

import (
	"cmp"
	"context"

	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

const (
	maxSaved      = 30
	maxNameLength = 60
)

// Naming asks for a filter to be saved.
type Naming struct {
	Name   string          `json:"name"`
	Filter findings.Filter `json:"filter" required:"false"`
}

// SavedFilter is shown to its owner alone.
type SavedFilter struct {
	ID  models.ID `json:"id"`
	URL string    `json:"url"`
	Naming
}

// Save keeps a filter under a name, in place of any that had it.
func (s *Service) Save(ctx context.Context, actor models.Actor, naming Naming) (SavedFilter, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return SavedFilter{}, err
	}
	var problems models.Problems
	row := models.SavedFilter{ID: models.NewID(), OwnerID: actor.ID, Query: naming.Filter.Encode()}
	row.Name = problems.Required("name", naming.Name, maxNameLength)
	if err := cmp.Or(problems.Err(), naming.Filter.Check()); err != nil {
		return SavedFilter{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (SavedFilter, error) {
		if err := policies.SavedFilters(tx, actor).Where("name = ?", row.Name).Delete(&models.SavedFilter{}).Error; err != nil {
			return SavedFilter{}, err
		}
		switch others, err := database.Count(policies.SavedFilters(tx, actor)); {
		case err != nil:
			return SavedFilter{}, err
		case others >= maxSaved:
			return SavedFilter{}, models.Conflict(models.Msg("desk.error.too_many").Int("limit", maxSaved))
		}
		return s.viewSaved(row), tx.Create(&row).Error
	})
}

// Saved is the actor's filters, by name.
func (s *Service) Saved(ctx context.Context, actor models.Actor) ([]SavedFilter, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return nil, err
	}
	rows, err := database.All[models.SavedFilter](policies.SavedFilters(s.DB.Read(ctx), actor).Order("name"))
	return lists.Map(rows, s.viewSaved), err
}

// Discard deletes one of the actor's filters.
func (s *Service) Discard(ctx context.Context, actor models.Actor, id models.ID) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return database.Affected(policies.SavedFilters(tx, actor).Where("id = ?", id).Delete(&models.SavedFilter{}))
	})
}

func (s *Service) viewSaved(row models.SavedFilter) SavedFilter {
	filter := findings.ParseFilter(row.Query)
	return SavedFilter{ID: row.ID, URL: s.Site.URL(filter.On(models.DeskPath)), Naming: Naming{Name: row.Name, Filter: filter}}
}
