package findings

import (
	"context"
	"database/sql"
	"slices"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Touch marks the findings that a change may have altered, in the transaction that makes it, so that no index keeps
// an old summary of them past the next request.
func Touch(tx *database.Tx, change models.PublicChange) error {
	return concerned(tx, change).UpdateColumn("touches", gorm.Expr("touches + 1")).Error
}

func concerned(tx *database.Tx, change models.PublicChange) *gorm.DB {
	query := tx.Model(&models.Finding{}).Where("withdrawn_at IS NULL")
	if change.Description != "" {
		query = query.Where("description_id = ?", change.Description)
	}
	if change.Finding != "" {
		query = query.Where("id = ?", change.Finding)
	}
	if change.Report != "" {
		query = query.Where(`(id IN (SELECT finding_id FROM finding_reports
			JOIN report_revisions ON report_revisions.id = revision_id WHERE report_id = @report)
			OR description_id IN (SELECT description_id FROM studies JOIN study_cases ON study_id = studies.id WHERE report_id = @report))`,
			sql.Named("report", change.Report))
	}
	return query
}

// Refresh announces again each finding that a change has altered. Those that it has not cause no traffic.
// It composes them outside the write lock.
func (s *Service) Refresh(ctx context.Context, change models.PublicChange) error {
	ids, err := database.Column[models.ID](concerned(s.DB.Read(ctx), change), "id")
	if err != nil {
		return err
	}
	if change.Counts {
		if ids, err = s.putOffLarge(ctx, ids); err != nil {
			return err
		}
	}
	for batch := range slices.Chunk(ids, batchSize) {
		if err := s.refreshBatch(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) refreshBatch(ctx context.Context, ids []models.ID) error {
	tx := s.DB.Read(ctx)
	// The records are read first, so that any change during the composing shows in them.
	rows, err := database.Keyed(tx.Select("id", "digest", "touches", "kept_systems").Where("id IN ?", ids), func(row models.Finding) models.ID { return row.ID })
	if err != nil {
		return err
	}
	for view, err := range s.eachWith(tx, ids, usualEvidence) {
		if err != nil {
			return err
		}
		endTurn := view.TakeTurn(ctx)
		now, err := stateOf(view)
		endTurn()
		if err != nil {
			return err
		}
		if err := s.announceComposed(ctx, rows[view.ID], now); err != nil {
			return err
		}
		delete(rows, view.ID)
	}
	for _, hidden := range rows {
		if err := s.announceComposed(ctx, hidden, publicState{}); err != nil {
			return err
		}
	}
	return nil
}

// announceComposed announces a state that was composed when the finding's record was as seen.
func (s *Service) announceComposed(ctx context.Context, seen models.Finding, state publicState) error {
	if state.recordedIn(seen) {
		return nil
	}
	return s.DB.Write(database.Bulk(ctx), func(tx *database.Tx) error {
		row, err := database.One[models.Finding](tx.Where("id = ?", seen.ID))
		if err != nil {
			return models.IfNotFound(err, nil)
		}
		if row.Touches == seen.Touches && row.Digest == seen.Digest && row.WithdrawnAt == nil {
			return s.record(tx, row, state)
		}
		if slow, err := slowToCompose(tx, row); err != nil {
			return err
		} else if !slow {
			return s.composeAndRecord(tx, row)
		}
		// Waiting for a quiet moment would let a stream of comments hold up a withdrawal. So it is announced now, and once more later.
		state.digest = unsettledDigest()
		if err := setRecountDue(tx, row.ID, true); err != nil {
			return err
		}
		return s.record(tx, row, state)
	})
}
