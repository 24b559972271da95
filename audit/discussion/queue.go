package discussion

import (
	"context"
	"fmt"
	"time"

	"gorm.io/gorm"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// cursorLayout holds a report's count of verifications, its time and its id.
const cursorLayout = "%d_%d_%s"

// Queue is the reports that the actor could verify: the least verified first, and among those the longest waiting.
// One that they could not follow comes back once its author has revised it.
func (s *Service) Queue(ctx context.Context, actor models.Actor, paging models.Paging) (page models.Page[reports.Report], err error) {
	tx := s.DB.Read(ctx)
	if _, err := s.Policy.Authorize(tx, actor, charter.Verify, policies.Subject{}); err != nil {
		return page, err
	}
	query, err := Verifiable(tx, actor)
	if err != nil {
		return page, err
	}
	if paging.After != "" {
		after, err := decodeCursor(paging.After)
		if err != nil {
			return page, err
		}
		query = query.Where("(reports.verified, reports.created_at, reports.id) > (?, ?, ?)", after.Verified, after.CreatedAt, after.ID)
	}
	size := paging.Size()
	rows, err := database.All[models.Report](query.Limit(size + 1))
	if err != nil || len(rows) == 0 {
		return page, err
	}
	if len(rows) > size {
		last := rows[size-1]
		rows, page.Next = rows[:size], models.Cursor(fmt.Sprintf(cursorLayout, last.Verified, last.CreatedAt.UnixMicro(), last.ID))
	}
	page.Items, err = s.Reports.Views(tx, actor, rows)
	return page, err
}

// Verifiable selects the Queue, in its order, for an actor whom the charter lets verify.
func Verifiable(tx *database.Tx, actor models.Actor) (*gorm.DB, error) {
	return reports.Unmuted(tx, actor, policies.Reports(tx, actor).Where("reports.author_id <> ?", actor.ID).
		Where(`(SELECT 1 FROM verifications mine WHERE mine.report_id = reports.id AND mine.member_id = ?
			AND (mine.revision_id = reports.revision_id OR mine.clear AND mine.understood)) IS NULL`, actor.ID).
		Order("reports.verified, reports.created_at, reports.id"))
}

func decodeCursor(cursor models.Cursor) (models.Report, error) {
	var (
		verified int32
		micros   int64
		id       models.ID
	)
	_, err := fmt.Sscanf(string(cursor), cursorLayout, &verified, &micros, (*string)(&id))
	at := time.UnixMicro(micros).UTC()
	if err != nil || at.Year() < 1 || at.Year() > 9999 {
		return models.Report{}, models.Invalid("after", models.Msg("error.bad_cursor"))
	}
	return models.Report{ID: id, Verified: int(verified), CreatedAt: at}, nil
}
