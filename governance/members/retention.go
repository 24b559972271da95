package members

import (
	"context"

	"auditorium/internal/database"
	"auditorium/models"
)

// ExpireReports destroys the reports that are older than the charter keeps them.
func (s *Departures) ExpireReports(ctx context.Context) error {
	expired := false
	return s.DB.InBatches(ctx, func(tx *database.Tx) (bool, error) {
		rules, err := s.Policy.Current(tx)
		if err != nil || rules.Content.ReportRetention == 0 {
			return false, err
		}
		old, err := database.One[models.Report](tx.Where("created_at < ?", tx.Now.Add(-rules.Content.ReportRetention.Std())))
		switch {
		case err == nil:
			expired = true
			return true, s.Reports.Destroy(tx, old)
		case models.IsKind(err, models.KindNotFound) && expired:
			return false, s.Jobs.Enqueue(tx, models.ScrubRemnants{})
		}
		return false, models.IfNotFound(err, nil)
	})
}
