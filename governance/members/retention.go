package members

import (
	"context"

	"auditorium/internal/database"
	"auditorium/models"
)

const expireAtOnce = 100

// ExpireReports destroys the reports that are older than the charter keeps them, a few to a transaction.
func (s *Departures) ExpireReports(ctx context.Context) error {
	for {
		expired, err := database.Change(ctx, s.DB, s.expireSome)
		if err != nil || expired < expireAtOnce {
			return err
		}
	}
}

func (s *Departures) expireSome(tx *database.Tx) (int, error) {
	rules, err := s.Policy.Current(tx)
	if err != nil || rules.Content.ReportRetention == 0 {
		return 0, err
	}
	old, err := database.All[models.Report](tx.Where("created_at < ?", tx.Now.Add(-rules.Content.ReportRetention.Std())).Limit(expireAtOnce))
	if err != nil || len(old) == 0 {
		return 0, err
	}
	for _, report := range old {
		if err := s.Reports.Destroy(tx, report); err != nil {
			return 0, err
		}
	}
	return len(old), s.Jobs.Enqueue(tx, models.ScrubRemnants{})
}
