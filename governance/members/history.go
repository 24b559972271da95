package members

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"auditorium/audit/images"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

const (
	// settlingTime is how long one request works at sealing or unsealing, well within what proxies wait.
	settlingTime = 10 * time.Second
	// settlingBatch is small, since one row can hold megabytes and other writers wait for it.
	settlingBatch = 10
)

// Histories seals and unseals all that a member has, from models.SealedTables. It implements accounts.History.
type Histories struct {
	Departures *Departures
	Kinds      content.Kinds
	Log        *slog.Logger
}

// Settle keeps no place: what is left is whatever is not yet as it should be, so it can stop anywhere.
func (h Histories) Settle(ctx context.Context, member models.ID) (total, left int, err error) {
	db, until := h.Departures.DB, time.Now().Add(settlingTime)
	files, err := images.Unencrypted(db.Read(ctx), member)
	for _, image := range files {
		done := false
		if err == nil && time.Now().Before(until) {
			done, err = h.Departures.Images.Encrypt(ctx, image)
		}
		if !done {
			total, left = total+1, left+1
		}
	}
	if err != nil {
		return 0, 0, err
	}
	for _, table := range sealedTables() {
		unsettled, rows, err := sealing.Survey(db.Read(ctx).DB, table.Name, owned(table, member))
		if err != nil {
			return 0, 0, err
		}
		if unsettled, err = h.settleUntil(ctx, until, table, unsettled); err != nil {
			return 0, 0, err
		}
		total, left = total+rows, left+len(unsettled)
	}
	return total, left, nil
}

// settleUntil gives back the rows that there was no time for.
func (h Histories) settleUntil(ctx context.Context, until time.Time, table models.Table, rows []sealing.Unsettled) ([]sealing.Unsettled, error) {
	more := func() bool { return len(rows) > 0 && time.Now().Before(until) }
	if !more() {
		return rows, nil
	}
	err := h.Departures.DB.InBatches(ctx, func(tx *database.Tx) (bool, error) {
		batch := rows[:min(len(rows), settlingBatch)]
		rows = rows[len(batch):]
		return more(), h.settle(tx, table, batch)
	})
	return rows, err
}

func (h Histories) settle(tx *database.Tx, table models.Table, batch []sealing.Unsettled) error {
	settled, err := sealing.Settle(tx.DB, table.Name, sealing.Among(table.Name, batch))
	for _, kind := range h.Kinds {
		for i := 0; err == nil && kind.Resealed != nil && i < len(settled); i++ {
			switch kind.Table {
			case table.Name:
				err = kind.Resealed(tx, settled[i].Row)
			case table.Parent:
				err = kind.Resealed(tx, settled[i].Parent)
			}
		}
	}
	return err
}

// Settled implements accounts.History.
func (Histories) Settled(tx *database.Tx, member models.ID) (bool, error) {
	for _, table := range sealedTables() {
		if unsettled, _, err := sealing.Survey(tx.DB, table.Name, owned(table, member)); err != nil || len(unsettled) > 0 {
			return false, err
		}
	}
	return true, nil
}

// Scrub implements accounts.History.
func (h Histories) Scrub(tx *database.Tx) error {
	return h.Departures.Jobs.Enqueue(tx, models.ScrubRemnants{})
}

// ScrubNow implements accounts.History.
func (h Histories) ScrubNow(ctx context.Context) {
	if err := h.Departures.Scrub(ctx, models.ScrubRemnants{}); err != nil {
		h.Log.InfoContext(ctx, "clearing what was plain is left to a job", "error", err)
	}
}

// sealedTables leaves out those with a key of several columns: the pieces of an upload, of which there are none while the lock is turned.
func sealedTables() []models.Table {
	sealed := models.SealedTables()
	return slices.DeleteFunc(models.Tables(), func(table models.Table) bool {
		return !slices.ContainsFunc(sealed, func(s models.SealedTable) bool { return s.Name == table.Name && len(s.Key) < 2 })
	})
}
