package reports

import (
	"context"
	"slices"

	"auditorium/models"
	"auditorium/policies"
)

// MaxTicked is how many reports can be worked with at once.
const MaxTicked = models.MaxPageSize

// CheckTicked drops repeats from a choice of reports, and refuses one that is empty or too long.
func CheckTicked(ids []models.ID) ([]models.ID, error) {
	switch ids = slices.Compact(slices.Sorted(slices.Values(ids))); {
	case len(ids) == 0:
		return nil, models.Invalid("reports", models.Msg("report.tick.none"))
	case len(ids) > MaxTicked:
		return nil, models.Invalid("reports", models.Msg("error.too_many").Int("limit", MaxTicked))
	}
	return ids, nil
}

// Ticked is those of the chosen reports that the actor may see, newest first. It is models.NotFound if that is none.
func (s *Service) Ticked(ctx context.Context, actor models.Actor, ids []models.ID) ([]Summary, error) {
	ids, err := CheckTicked(ids)
	if err != nil {
		return nil, err
	}
	tx := s.DB.Read(ctx)
	found, err := summaries(tx, actor, policies.Reports(tx, actor).Where("reports.id IN ?", ids), "reports", models.Paging{Limit: MaxTicked})
	if err == nil && len(found.Items) == 0 {
		err = models.NotFound()
	}
	return found.Items, err
}
