package jobs

import (
	"context"

	"auditorium/internal/database"
	"auditorium/models"
)

// RecordResult keeps how a recurring task, such as sending mail or taking a backup, last ended, for the status page.
func (q *Queue) RecordResult(ctx context.Context, result models.TaskResult) error {
	return q.db.Write(ctx, func(tx *database.Tx) error { return tx.Save(&result).Error })
}
