package sheets

import (
	"context"

	"auditorium/internal/database"
	"auditorium/models"
)

// undoAtOnce keeps each write short, since other writers wait for it.
const undoAtOnce = 25

// Undo deletes a waiting file, or stops an import and destroys its reports. Those that were claimed are their authors', and
// stay; so does what moderators have quarantined. If it is cut short, asking again finishes it.
func (s *Service) Undo(ctx context.Context, actor models.Actor, id models.ID) error {
	record, err := database.Change(ctx, s.DB, func(tx *database.Tx) (models.Sheet, error) {
		record, err := find(tx, actor, id)
		if err != nil {
			return record, err
		}
		if record.State == models.SheetMatching {
			return record, tx.Delete(&record).Error
		}
		return record, rowsIn(tx, record.ID, models.RowWaiting).Delete(&models.SheetRow{}).Error
	})
	for more := record.State != models.SheetMatching; more && err == nil; {
		more, err = database.Change(ctx, s.DB, func(tx *database.Tx) (bool, error) { return s.undoSome(tx, actor, record) })
	}
	return err
}

func (s *Service) undoSome(tx *database.Tx, actor models.Actor, record models.Sheet) (more bool, _ error) {
	rows, err := database.All[models.SheetRow](tx.Where("sheet_id = ? AND state <> ?", record.ID, models.RowClaimed).Limit(undoAtOnce))
	if err != nil {
		return false, err
	}
	for _, row := range rows {
		if err := models.IfNotFound(s.Reports.WithdrawIn(tx, actor, row.ReportID), nil); err != nil {
			return false, err
		}
	}
	if len(rows) > 0 {
		return true, tx.Delete(&rows).Error
	}
	if err := deleteUnnamedParts(tx, record.ID, nil); err != nil {
		return false, err
	}
	return false, tx.Model(&record).Update("state", models.SheetUndone).Error
}
