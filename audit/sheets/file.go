package sheets

import (
	"bytes"
	"context"
	"errors"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/memory"
	"auditorium/models"
)

// File is the job that files a spreadsheet's waiting rows. Each comes in whole or not at all, and once however often this runs.
func (s *Service) File(ctx context.Context, job models.ImportSheet) error {
	tx := s.DB.Read(ctx)
	record, err := database.One[models.Sheet](tx.Where("id = ?", job.Sheet))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	waiting, err := database.Column[models.ID](rowsIn(tx, record.ID, models.RowWaiting).Order("number"), "id")
	for i := 0; err == nil && i < len(waiting); i++ {
		err = s.fileRow(ctx, record, waiting[i])
	}
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := deleteUnnamedParts(tx, record.ID, nil); err != nil {
			return err
		}
		return tx.Model(&record).Where("state = ?", models.SheetImporting).Update("state", models.SheetDone).Error
	})
}

func (s *Service) fileRow(ctx context.Context, record models.Sheet, id models.ID) error {
	row, err := database.One[models.SheetRow](rowsIn(s.DB.Read(ctx), record.ID, models.RowWaiting).Where("id = ?", id))
	if err != nil {
		return models.IfNotFound(err, nil) // It was undone meanwhile.
	}
	// settle saves what became of the row, unless something else has settled it.
	settle := func(decide func(*database.Tx) error) error {
		return s.DB.Write(ctx, func(tx *database.Tx) error {
			if waiting, err := database.Exists(rowsIn(tx, record.ID, models.RowWaiting).Where("id = ?", id)); err != nil || !waiting {
				return err
			}
			if err := decide(tx); err != nil {
				return err
			}
			if err := tx.Model(&record).Update("due_at", tx.Now.Add(timeToImport)).Error; err != nil {
				return err
			}
			return tx.Save(&row).Error
		})
	}
	if err = s.keepImages(ctx, record.MemberID, row.Pending); err == nil {
		err = settle(func(tx *database.Tx) error { return s.record(tx, record, &row) })
	}
	if refusal, refused := errors.AsType[*models.Error](err); refused && refusal.Kind != models.KindUnavailable && refusal.Kind != models.KindRateLimited {
		refuse(&row, refusal)
		return settle(func(*database.Tx) error { return nil })
	}
	return err
}

// keepImages stores a copy of each image for this row alone, so that it can go with the report to whoever claims that.
func (s *Service) keepImages(ctx context.Context, owner models.ID, pending *models.PendingRow) error {
	for _, piece := range pending.Content.Evidence {
		for i, picture := range piece.Images {
			id, err := s.keepImage(ctx, owner, models.ID(picture.Media), pending)
			if refusal, refused := errors.AsType[*models.Error](err); refused {
				return &models.Error{Kind: refusal.Kind, Message: refusal.Message, Fields: []models.FieldError{{Field: string(Images), Message: refusal.Message}}}
			} else if err != nil {
				return err
			}
			piece.Images[i].Media = string(id)
		}
	}
	return nil
}

func (s *Service) keepImage(ctx context.Context, owner, part models.ID, pending *models.PendingRow) (models.ID, error) {
	size, err := partSize(s.DB.Read(ctx), part)
	if err != nil {
		return "", err
	}
	ctx, release, err := memory.Within(ctx, partCost*size)
	if err != nil {
		return "", err
	}
	defer release()
	image, err := openPart(s.DB.Read(ctx), part, pending.Keys[part])
	if err != nil {
		return "", models.IfNotFound(err, models.Conflict(models.Msg("sheet.row.no_image")))
	}
	if err := s.Images.RequireRoom(s.DB.Read(ctx), owner, int64(len(image))); err != nil {
		return "", err
	}
	return s.Images.KeepShared(ctx, owner, bytes.NewReader(image))
}

// record asks everything again, as the charter and the recorder's standing may have changed since the row was read.
func (s *Service) record(tx *database.Tx, record models.Sheet, row *models.SheetRow) error {
	member, err := database.One[models.Member](tx.Where("id = ?", record.MemberID))
	if err != nil {
		return err
	}
	actor, rows := member.Actor(tx.Now), []models.SheetRow{*row}
	rules, err := s.authorize(tx, actor)
	if err != nil {
		return err
	}
	if err := markRepeats(tx, actor, rows); err != nil || rows[0].State == models.RowRepeated {
		*row = rows[0]
		return err
	}
	content, err := reports.CheckRecording(tx, rules, record.Audience, row.Pending.Content)
	if err != nil {
		return err
	}
	id, err := s.Reports.Record(tx, actor, record.Audience, content)
	if err == nil {
		row.State, row.ReportID, row.Pending = models.RowImported, id, nil
	}
	return err
}
