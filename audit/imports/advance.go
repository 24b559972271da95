package imports

import (
	"cmp"
	"context"
	"errors"

	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/memory"
	"auditorium/internal/sealing"
	"auditorium/models"
)

const (
	maxConversations = 50_000
	entriesAtOnce    = 500
	// readingCost is the memory that reading takes while it holds the largest conversation that an export may have.
	readingCost = 96 << 20
)

// Advance is the job that takes an import's next step: listing the export, or keeping what was chosen and destroying the rest.
// Each can be repeated.
func (s *Service) Advance(ctx context.Context, job models.AdvanceImport) error {
	select {
	case s.Readers <- struct{}{}:
		defer func() { <-s.Readers }()
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, err := sealing.Borrow(s.DB.Read(ctx).DB, job.Import)
	if err != nil {
		return err
	}
	row, err := database.One[models.Import](s.DB.Read(ctx).Where("id = ?", job.Import))
	if err == nil {
		err = s.advance(ctx, row)
	}
	if models.IsKind(err, models.KindNotFound) {
		return nil // It was discarded meanwhile.
	}
	return err
}

func (s *Service) advance(ctx context.Context, row models.Import) error {
	if row.State == models.ImportReading || row.State == models.ImportKeeping {
		// It goes on for as long as its owner is a member, whatever sanction they are under.
		owner := models.Actor{ID: row.MemberID, Role: models.RoleMember, Suspended: true, AnonymousBarred: true}
		err := s.step(database.Bulk(models.WithActor(ctx, owner)), &row)
		if refusal, refused := errors.AsType[*models.Error](err); refused && refusal.Kind != models.KindNotFound {
			row.State, row.Failure = models.ImportDestroying, refusal.Message
		} else if err != nil {
			return err
		}
		if err := s.record(ctx, row); err != nil {
			return err
		}
	}
	if row.State != models.ImportDestroying {
		return nil
	}
	if err := s.shred(ctx, row.ID); err != nil {
		return err
	}
	if row.State = models.ImportFailed; row.Failure.IsZero() {
		row.State = models.ImportDone
	}
	return s.record(ctx, row)
}

func (s *Service) record(ctx context.Context, row models.Import) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return cmp.Or(database.Affected(tx.Model(&row).Select("state", "tally", "failure").Updates(&row)), sealing.Reclaim(tx.DB))
	})
}

func (s *Service) step(ctx context.Context, row *models.Import) error {
	ctx, release, err := memory.Within(ctx, readingCost)
	if err != nil {
		return err
	}
	defer release()
	export, err := transcripts.Open(ctx, s.staged(ctx, *row), row.Size)
	if err != nil {
		return err
	}
	defer export.Close()
	if row.State == models.ImportReading {
		row.State = models.ImportChoosing
		return s.survey(ctx, row, export)
	}
	row.State = models.ImportDestroying
	return s.keepChosen(ctx, row, export)
}

// read goes through the export once, showing its progress and counting what it finds.
func (s *Service) read(ctx context.Context, row *models.Import, export *transcripts.Export, each func(int, transcripts.Conversation) error) error {
	position, shown, percent := 0, 0, 0
	options := transcripts.Options{
		Branches: row.Choice.Branches,
		Progress: func(done, total int64) { percent = int(100 * done / max(total, 1)) },
	}
	summary, err := export.Read(ctx, options, func(c transcripts.Conversation) error {
		if position == maxConversations {
			return models.TooLarge(models.Msg("import.error.too_many").Int("limit", maxConversations))
		}
		if percent > shown {
			shown = percent
			err := s.DB.Write(ctx, func(tx *database.Tx) error {
				return database.Affected(tx.Model(&models.Import{ID: row.ID}).Update("percent", percent))
			})
			if err != nil {
				return err
			}
		}
		position++
		return each(position-1, c)
	})
	row.Tally.Found, row.Tally.HasMemory, row.Tally.Skipped = position, len(summary.Memory) > 0, map[string]int{}
	for reason, count := range summary.SkippedBy {
		row.Tally.Skipped[string(reason)] = count
	}
	return err
}

func (s *Service) survey(ctx context.Context, row *models.Import, export *transcripts.Export) error {
	var entries []models.ImportEntry
	listed := 0
	flush := func() error {
		return s.DB.Write(ctx, func(tx *database.Tx) error {
			// An earlier try may have listed them already.
			if err := tx.Where("import_id = ? AND position >= ?", row.ID, listed).Delete(&models.ImportEntry{}).Error; err != nil {
				return err
			}
			err := database.CreateAll(tx, entries)
			listed, entries = listed+len(entries), nil
			return err
		})
	}
	err := s.read(ctx, row, export, func(position int, c transcripts.Conversation) error {
		entries = append(entries, models.ImportEntry{
			ID: models.NewID(), ImportID: row.ID, Position: position, Title: c.Title,
			System: c.System, Turns: len(c.Turns), StartedAt: c.Started,
		})
		if len(entries) < entriesAtOnce {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	return flush()
}
