package app

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strconv"

	"auditorium/audit/images"
	"auditorium/federation/delivery"
	"auditorium/governance/ledger"
	"auditorium/internal/backup"
	"auditorium/internal/clock"
	"auditorium/internal/config"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/media"
	"auditorium/internal/outbound"
	"auditorium/models"
)

// OpenMedia is where images are kept: a bucket if the operator named one, or else the data folder.
func OpenMedia(storage config.Storage) (media.Store, error) {
	if storage.S3 != "" {
		return media.NewS3(storage.S3, outbound.Backends(outbound.Options{}).Transport)
	}
	return media.NewDisk(filepath.Join(storage.Data, "media"))
}

// Backup writes the instance to one archive.
func (a *App) Backup(ctx context.Context, out io.Writer, progress backup.Progress) (backup.Manifest, error) {
	return backup.Source{DB: a.DB, Store: a.Images.Store, MediaKeys: mediaKeys}.Write(ctx, out, progress)
}

func mediaKeys(tx *database.Tx) ([]media.Key, error) {
	rows, err := database.All[models.Image](tx.DB)
	var keys []media.Key
	for _, row := range rows {
		keys = append(keys, images.Key(row, images.Full), images.Key(row, images.Thumbnail))
	}
	return keys, err
}

// Restore fills empty storage from an archive, and returns how many old deliveries it holds back.
func Restore(ctx context.Context, cfg Config, archive *backup.Archive, progress backup.Progress) (held int, err error) {
	store, err := OpenMedia(cfg.Storage)
	if err != nil {
		return 0, err
	}
	db, err := database.Connect(database.Location{Folder: cfg.Data, URL: cfg.Database}, &clock.Clock{})
	if err != nil {
		return 0, err
	}
	if err := errors.Join(archive.Restore(ctx, db, store, progress), db.Close()); err != nil {
		return 0, err
	}
	a, err := New(ctx, cfg) // This migrates from the archive's schema to today's.
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	return database.Change(ctx, a.DB, a.settleRestore)
}

// settleRestore makes again what a backup leaves out.
func (a *App) settleRestore(tx *database.Tx) (held int, err error) {
	if err := fulltext.Rebuild(tx, a.Contents); err != nil {
		return 0, err
	}
	if err := delivery.Hold(tx); err != nil {
		return 0, err
	}
	if held, err = delivery.Held(tx); err != nil {
		return 0, err
	}
	if err := a.Jobs.PublicChanged(tx, models.PublicChange{}); err != nil {
		return 0, err
	}
	return held, ledger.Append(tx, models.EntryRestored, models.Operator, "", nil)
}

// ReleaseDeliveries sends or drops the deliveries that a restore held back, and returns how many there were.
func (a *App) ReleaseDeliveries(ctx context.Context, send bool) (int, error) {
	return database.Change(ctx, a.DB, func(tx *database.Tx) (int, error) {
		count, err := delivery.Release(tx, send)
		if err != nil || count == 0 {
			return 0, err
		}
		return count, ledger.Append(tx, models.EntryDeliveriesResumed, models.Operator, "", map[string]string{"count": strconv.Itoa(count)})
	})
}
