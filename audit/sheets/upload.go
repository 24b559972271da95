package sheets

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"iter"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/memory"
	"auditorium/internal/sheet"
	"auditorium/models"
	"auditorium/policies"
)

const (
	// MaxUpload is for a spreadsheet with its images, both as sent and unpacked.
	MaxUpload = 200 << 20
	// maxWaiting is how many files of one member's can wait. One more pushes out the oldest.
	maxWaiting  = 3
	timeToMatch = time.Hour
	// cellsCost is how many times their stored size the cells take while they are matched.
	cellsCost = 20
)

// Layout describes a waiting spreadsheet.
type Layout struct {
	Headings   []string         `json:"headings"`
	HeadingRow int              `json:"heading_row"`
	Columns    map[Field]string `json:"suggested_columns" doc:"A guess from the headings. Nothing is imported by it."`
	Images     int              `json:"images"`
	Tab        string           `json:"tab,omitempty" doc:"The one worksheet that was read, if the workbook has several."`
	Legacy     bool             `json:"legacy_encoding,omitempty" doc:"It was not Unicode, and was read as Windows-1252."`
	ExpiresAt  time.Time        `json:"expires_at"`
}

// contents is what is held of an upload, apart from the images' bytes. Its part has the id of the sheet.
type contents struct {
	Grid sheet.Grid
	// Files has what else a zip held, by file name in lower case.
	Files map[string][]packed
}

// Upload holds a spreadsheet while its columns are matched. The files are the spreadsheet and a zip of images, or one zip of both.
func (s *Service) Upload(ctx context.Context, actor models.Actor, files iter.Seq2[io.Reader, error]) (Sheet, error) {
	t := newTicket()
	record := models.Sheet{ID: t.sheet(), MemberID: actor.ID, State: models.SheetMatching}
	err := s.DB.Write(ctx, func(tx *database.Tx) error {
		if _, err := s.authorize(tx, actor); err != nil {
			return err
		}
		newest := policies.Sheets(tx, actor).Select("id").Where("state = ?", record.State).Order("created_at DESC").Limit(maxWaiting - 1)
		if err := policies.Sheets(tx, actor).Where("state = ? AND id NOT IN (?)", record.State, newest).Delete(&models.Sheet{}).Error; err != nil {
			return err
		}
		record.DueAt = tx.Now.Add(timeToMatch)
		return tx.Create(&record).Error
	})
	if err != nil {
		return Sheet{}, err
	}
	view, err := s.receive(ctx, record, t, files)
	if err != nil {
		return view, errors.Join(err, s.DB.Write(models.WithoutActor(context.WithoutCancel(ctx)), func(tx *database.Tx) error { return tx.Delete(&record).Error }))
	}
	return view, nil
}

func (s *Service) receive(ctx context.Context, record models.Sheet, t ticket, files iter.Seq2[io.Reader, error]) (Sheet, error) {
	u := unpacker{Service: s, ticket: t, contents: contents{Files: map[string][]packed{}}}
	for file, err := range files {
		if err == nil {
			err = u.take(ctx, file)
		}
		if err != nil {
			return Sheet{}, err
		}
	}
	if u.Grid.Rows == nil {
		return Sheet{}, models.Invalid(sheet.Field, models.Msg("sheet.error.none"))
	}
	view, err := s.waiting(record, t, u.contents, 0)
	if err != nil {
		return view, err
	}
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(u.contents); err != nil {
		return view, err
	}
	return view, s.hold(ctx, t, record.ID, encoded.Bytes())
}

func (s *Service) hold(ctx context.Context, t ticket, id models.ID, plain []byte) error {
	part, err := t.seal(id, plain)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := database.Require(tx.Model(&models.Sheet{}).Where("id = ?", part.SheetID)); err != nil {
			return err
		}
		return tx.Create(&part).Error
	})
}

func (s *Service) open(ctx context.Context, t ticket) (held contents, _ error) {
	size, err := partSize(s.DB.Read(ctx), t.sheet())
	if err == nil {
		err = memory.Hold(ctx, min(cellsCost*size, memory.Total))
	}
	if err != nil {
		return held, err
	}
	plain, err := openPart(s.DB.Read(ctx), t.sheet(), t.key(t.sheet()))
	if err != nil {
		return held, err
	}
	err = gob.NewDecoder(bytes.NewReader(plain)).Decode(&held)
	return held, err
}

func (s *Service) waiting(record models.Sheet, t ticket, held contents, headingRow int) (Sheet, error) {
	table, err := held.Grid.Table(headingRow)
	file := &Layout{
		Headings: table.Headings, HeadingRow: table.Head.Number, Columns: suggest(table.Headings),
		Tab: held.Grid.Tab, Legacy: held.Grid.Legacy, ExpiresAt: record.DueAt,
	}
	for _, named := range held.Files {
		for _, p := range named {
			if p.Part != "" {
				file.Images++
			}
		}
	}
	id := models.ID(t)
	return Sheet{
		ID: id, URL: s.Site.URL(models.SheetPath(id)), State: record.State, Tally: Tally{Rows: len(table.Rows)}, File: file, CreatedAt: record.CreatedAt,
	}, err
}
