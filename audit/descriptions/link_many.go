package descriptions

import (
	"context"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/models"
)

// Linking is several reports to link at once.
type Linking struct {
	Reports []models.ID `json:"reports" maxItems:"100"`
}

// LinkMany is Link for all of the reports, or for none if one is refused.
func (s *Service) LinkMany(ctx context.Context, actor models.Actor, id models.ID, linking Linking) error {
	ids, err := reports.CheckTicked(linking.Reports)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		for _, report := range ids {
			if err := s.authorizeLink(tx, actor, id, report); err != nil {
				return err
			}
		}
		return link(tx, actor, id, ids)
	})
}
