package database

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const copyPrefix = SQLiteFile + ".schema-"

// copyBeforeMigration keeps the database as it is, for the operator to go back to. It replaces any earlier copy.
func (db *DB) copyBeforeMigration(ctx context.Context, version int64) error {
	if err := db.DeleteCopies(); err != nil {
		return err
	}
	path := filepath.Join(db.Location.Folder, fmt.Sprintf("%s%d", copyPrefix, version))
	if err := createPrivately(path); err != nil {
		return err
	}
	if _, err := db.writer.sql.ExecContext(ctx, "VACUUM INTO ?", path); err != nil {
		return err
	}
	return db.dropStagedImports(ctx, path)
}

// dropStagedImports takes waiting chat exports out of a copy, which would outlast the hours for which they are kept.
func (db *DB) dropStagedImports(ctx context.Context, path string) (err error) {
	conn, err := db.writer.sql.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	var staging bool
	err = conn.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'imports')").Scan(&staging)
	if err != nil || !staging {
		return err
	}
	if _, err := conn.ExecContext(ctx, "ATTACH ? AS copy", path); err != nil {
		return err
	}
	_, err = conn.ExecContext(ctx, "PRAGMA copy.secure_delete = 1; DELETE FROM copy.imports")
	_, detachErr := conn.ExecContext(context.WithoutCancel(ctx), "DETACH copy")
	return errors.Join(err, detachErr)
}

// DeleteCopies removes the copies made before migrations, which hold whatever has been erased since.
func (db *DB) DeleteCopies() error {
	names, err := fs.Glob(os.DirFS(db.Location.Folder), copyPrefix+"*")
	for _, name := range names {
		err = errors.Join(err, os.Remove(filepath.Join(db.Location.Folder, name)))
	}
	return err
}

// ErrLogInUse is EmptyLog's answer while a long read, such as a backup, is going on.
var ErrLogInUse = errors.New("a long read is keeping the write-ahead log from being emptied")

// EmptyLog empties SQLite's write-ahead log, in which deleted text lingers.
func (db *DB) EmptyLog(ctx context.Context) error {
	if db.Dialect != SQLite {
		return nil
	}
	const tries = 12
	err := ErrLogInUse
	for i := 0; i < tries && errors.Is(err, ErrLogInUse); i++ {
		err = db.tryEmptyLog(ctx)
	}
	return err
}

func (db *DB) tryEmptyLog(ctx context.Context) (err error) {
	// This moves most of it, and holds up no writer.
	if _, err := db.reader.sql.ExecContext(ctx, "PRAGMA wal_checkpoint(PASSIVE)"); err != nil {
		return err
	}
	done, err := db.queue(Bulk(ctx))
	if err != nil {
		return err
	}
	defer done()
	conn, err := db.writer.sql.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() {
		_, restoreErr := conn.ExecContext(context.WithoutCancel(ctx), "PRAGMA busy_timeout = "+busyTimeout)
		err = errors.Join(err, restoreErr, conn.Close())
	}()
	// Every writer queues behind this one, so it waits only briefly for readers.
	if _, err := conn.ExecContext(ctx, "PRAGMA busy_timeout = 80"); err != nil {
		return err
	}
	var busy, pages, moved int
	if err := conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &pages, &moved); err != nil {
		return err
	}
	if busy != 0 {
		return ErrLogInUse
	}
	return nil
}
