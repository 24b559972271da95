package findings

import (
	"context"
	"time"

	"auditorium/internal/database"
	"auditorium/models"
)

// RecountInterval is how often the new counts of a large finding go out. Announcing one reads all of its reports.
const RecountInterval = 10 * time.Minute

// manyReports is how many make a finding large.
const manyReports = 50

// putOffLarge leaves the large findings to Recount, and gives back the others.
func (s *Service) putOffLarge(ctx context.Context, ids []models.ID) ([]models.ID, error) {
	var small []models.ID
	for _, id := range ids {
		large, err := database.Exists(s.DB.Read(ctx).Table("finding_reports").Where("finding_id = ?", id).Offset(manyReports))
		if err == nil && large {
			err = s.DB.Write(ctx, func(tx *database.Tx) error { return setRecountDue(tx, id, true) })
		} else {
			small = append(small, id)
		}
		if err != nil {
			return nil, err
		}
	}
	return small, nil
}

// Recount is the sweep that announces what putOffLarge left.
func (s *Service) Recount(ctx context.Context) error {
	due, err := database.Column[models.ID](s.DB.Read(ctx).Table("findings").Where("recount_due"), "id")
	for i := 0; err == nil && i < len(due); i++ {
		err = s.DB.Write(database.Bulk(ctx), func(tx *database.Tx) error {
			if err := setRecountDue(tx, due[i], false); err != nil {
				return err
			}
			return s.Jobs.Enqueue(tx, models.PublicChange{Finding: due[i]})
		})
	}
	return err
}

func setRecountDue(tx *database.Tx, id models.ID, due bool) error {
	return tx.Table("findings").Where("id = ? AND recount_due <> ?", id, due).UpdateColumn("recount_due", due).Error
}
