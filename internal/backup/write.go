package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"auditorium/internal/database"
	"auditorium/internal/media"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// Source is an instance to back up.
type Source struct {
	DB    *database.DB
	Store media.Store
	// MediaKeys lists the files that the records name.
	MediaKeys func(*database.Tx) ([]media.Key, error)
}

// Write archives the records as they stood at one moment, and their files. The instance can go on serving.
func (s Source) Write(ctx context.Context, out io.Writer, progress Progress) (Manifest, error) {
	archive := zip.NewWriter(out)
	manifest := Manifest{Format: Format, Rows: map[string]int{}}
	tables := slices.DeleteFunc(models.Tables(), func(table models.Table) bool { return table.Transient })
	var keys []media.Key
	err := s.DB.Snapshot(sealing.Verbatim(ctx), func(tx *database.Tx) (err error) {
		manifest.TakenAt = tx.Now
		if manifest.Schema, err = database.SchemaVersion(tx); err != nil {
			return err
		}
		if keys, err = s.MediaKeys(tx); err != nil {
			return err
		}
		for done, table := range tables {
			progress(done, len(tables)+len(keys))
			if manifest.Rows[table.Name], err = writeTable(tx, archive, table.Name); err != nil {
				return fmt.Errorf("table %s: %w", table.Name, err)
			}
		}
		return nil
	})
	if err != nil {
		return manifest, err
	}
	for done, key := range keys {
		progress(len(tables)+done, len(tables)+len(keys))
		// A file that is gone has been erased since the snapshot, and should stay so.
		if err := s.copyFile(ctx, archive, key); err == nil {
			manifest.Files++
		} else if !errors.Is(err, fs.ErrNotExist) {
			return manifest, fmt.Errorf("image %s: %w", key, err)
		}
	}
	entry, err := archive.Create(manifestName)
	if err != nil {
		return manifest, err
	}
	return manifest, errors.Join(json.NewEncoder(entry).Encode(manifest), archive.Close())
}

func writeTable(tx *database.Tx, archive *zip.Writer, table string) (rows int, err error) {
	entry, err := archive.Create(tableEntry(table))
	if err != nil {
		return 0, err
	}
	lines := json.NewEncoder(entry)
	err = database.EachRow(tx.Table(table), func(row database.Row) error {
		rows++
		return lines.Encode(row)
	})
	return rows, err
}

func (s Source) copyFile(ctx context.Context, archive *zip.Writer, key media.Key) error {
	file, err := s.Store.Open(ctx, key)
	if err != nil {
		return err
	}
	return AddFile(archive, mediaFolder+string(key), file)
}

// AddFile adds an image to a zip without compressing it again, and closes it.
func AddFile(archive *zip.Writer, name string, file io.ReadCloser) error {
	defer file.Close()
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
	if err == nil {
		_, err = io.Copy(entry, file)
	}
	return err
}
