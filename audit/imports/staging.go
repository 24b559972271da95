package imports

import (
	"cmp"
	"context"
	"errors"
	"io"

	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

const chunkSize = 1 << 20

// Upload stages an export as it arrives, and has it read in the background. With choice.All there is no step of choosing.
func (s *Service) Upload(ctx context.Context, actor models.Actor, file io.Reader, choice models.ImportChoice) (Import, error) {
	if err := policies.RequireMember(actor); err != nil {
		return Import{}, err
	}
	if err := s.destroyWhere(ctx, "member_id = ?", actor.ID); err != nil {
		return Import{}, err
	}
	row := models.Import{ID: models.NewID(), MemberID: actor.ID, State: models.ImportReceiving, Choice: choice, ExpiresAt: s.DB.Now().Add(timeToChoose)}
	err := s.DB.Write(ctx, func(tx *database.Tx) error {
		return cmp.Or(tx.Create(&row).Error, sealing.Lend(tx.DB, actor.ID, row.ID, sealing.AndDigests))
	})
	if err != nil {
		return Import{}, err
	}
	if err := s.receive(database.Bulk(ctx), &row, file); err != nil {
		return Import{}, errors.Join(err, s.destroy(models.WithoutActor(context.WithoutCancel(ctx)), row.ID))
	}
	return s.view(ctx, row), nil
}

func (s *Service) receive(ctx context.Context, row *models.Import, file io.Reader) error {
	buffer := make([]byte, 0, chunkSize)
	for position := 0; row.State == models.ImportReceiving; position++ {
		data, err := fill(buffer, file)
		if err != nil {
			return err
		}
		if row.Size += int64(len(data)); row.Size > transcripts.MaxUpload {
			return TooLarge()
		} else if row.Size == 0 {
			return models.Invalid(transcripts.FileField, models.Msg("import.error.empty"))
		}
		if len(data) < chunkSize && row.Choice.All {
			row.State = models.ImportKeeping
		} else if len(data) < chunkSize {
			row.State = models.ImportReading
		}
		err = s.DB.Write(ctx, func(tx *database.Tx) error {
			row.ExpiresAt = tx.Now.Add(timeToChoose)
			if err := database.Affected(tx.Model(row).Select("state", "size", "expires_at").Updates(row)); err != nil {
				return err
			}
			if err := tx.Create(&models.ImportChunk{ImportID: row.ID, Position: position, Data: data}).Error; err != nil || row.State == models.ImportReceiving {
				return err
			}
			return s.Jobs.Enqueue(tx, models.AdvanceImport{Import: row.ID})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// TooLarge is the refusal of an export past the limit.
func TooLarge() error {
	return models.TooLarge(models.Msg("import.error.too_large").Int("limit", transcripts.MaxUpload>>30))
}

// fill reads up to the buffer's capacity. Unlike io.ReadFull, it does not take an upload that broke off for one that ended.
func fill(buffer []byte, r io.Reader) ([]byte, error) {
	for len(buffer) < cap(buffer) {
		n, err := r.Read(buffer[len(buffer):cap(buffer)])
		if buffer = buffer[:len(buffer)+n]; errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return buffer, nil
}

// staged reads a waiting export from its chunks.
type staged struct {
	chunk func(position int) ([]byte, error)
	size  int64
	// recent holds two chunks, because a zip's images are read in between its conversations.
	recent [2]models.ImportChunk
}

func (s *Service) staged(ctx context.Context, row models.Import) *staged {
	return &staged{size: row.Size, chunk: func(position int) ([]byte, error) {
		chunk, err := database.One[models.ImportChunk](s.DB.Read(ctx).Where("import_id = ? AND position = ?", row.ID, position))
		return chunk.Data, err
	}}
}

func (s *staged) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at >= s.size {
			return n, io.EOF
		}
		position := int(at / chunkSize)
		if s.recent[0].Data == nil || s.recent[0].Position != position {
			s.recent[0], s.recent[1] = s.recent[1], s.recent[0]
		}
		if s.recent[0].Data == nil || s.recent[0].Position != position {
			data, err := s.chunk(position)
			if err != nil {
				return n, err
			}
			s.recent[0] = models.ImportChunk{Position: position, Data: data}
		}
		n += copy(p[n:], s.recent[0].Data[at%chunkSize:])
	}
	return n, nil
}

// shred deletes an export's bytes and its list of conversations.
func (s *Service) shred(ctx context.Context, id models.ID) error {
	err := s.DB.InBatches(ctx, func(tx *database.Tx) (bool, error) {
		if more, err := database.DeleteSome(tx, "import_chunks", 1, "import_id = ?", id); more || err != nil {
			return more, err
		}
		return database.DeleteSome(tx, "import_entries", entriesAtOnce, "import_id = ?", id)
	})
	if err != nil {
		return err
	}
	// During a long read the log cannot be emptied, and is left to the instance's own sweep of it.
	if err := s.DB.EmptyLog(ctx); !errors.Is(err, database.ErrLogInUse) {
		return err
	}
	return nil
}

func (s *Service) destroy(ctx context.Context, id models.ID) error {
	if err := s.shred(ctx, id); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return cmp.Or(tx.Delete(&models.Import{ID: id}).Error, sealing.Reclaim(tx.DB))
	})
}

func (s *Service) destroyWhere(ctx context.Context, condition string, value any) error {
	ids, err := database.Column[models.ID](s.DB.Read(ctx).Model(&models.Import{}).Where(condition, value), "id")
	for i := 0; err == nil && i < len(ids); i++ {
		err = s.destroy(ctx, ids[i])
	}
	return err
}
