package media

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

const (
	// partialPattern names files that are still being written. No Key can match it.
	partialPattern = ".partial-*"
	// abandonedAfter is long enough that another process, such as a command beside the server, has finished writing.
	abandonedAfter = time.Hour
)

// Disk is a Store in a folder that only its owner can read, spread over subfolders by each key's first two characters.
type Disk struct{ dir string }

// NewDisk creates the folder if need be, and removes what a crash left half written.
func NewDisk(dir string) (*Disk, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the media folder: %w", err)
	}
	partials, err := fs.Glob(os.DirFS(dir), partialPattern)
	if err != nil {
		return nil, err
	}
	for _, name := range partials {
		path := filepath.Join(dir, name)
		if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			if err := removeIfPresent(path); err != nil {
				return nil, err
			}
		}
	}
	return &Disk{dir: dir}, nil
}

// Put implements Store.
func (d *Disk) Put(_ context.Context, key Key, data []byte) (err error) {
	path, err := d.path(key)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	partial, err := os.CreateTemp(d.dir, partialPattern)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, removeIfPresent(partial.Name())) }()
	_, err = partial.Write(data)
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), path); err != nil {
		return err
	}
	return errors.Join(syncFolder(filepath.Dir(path)), syncFolder(d.dir))
}

// Open implements Store.
func (d *Disk) Open(_ context.Context, key Key) (io.ReadCloser, error) {
	path, err := d.path(key)
	if err != nil {
		return nil, err
	}
	return os.Open(path)
}

// Delete implements Store.
func (d *Disk) Delete(_ context.Context, key Key) error {
	path, err := d.path(key)
	if err != nil {
		return err
	}
	return removeIfPresent(path)
}

// Keys implements Store.
func (d *Disk) Keys(ctx context.Context) iter.Seq2[Key, error] {
	return func(yield func(Key, error) bool) {
		err := fs.WalkDir(os.DirFS(d.dir), ".", func(_ string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			if key := Key(entry.Name()); !entry.IsDir() && key.Check() == nil && !yield(key, nil) {
				return fs.SkipAll
			}
			return ctx.Err()
		})
		if err != nil {
			yield("", err)
		}
	}
}

func (d *Disk) path(key Key) (string, error) {
	if err := key.Check(); err != nil {
		return "", err
	}
	return filepath.Join(d.dir, string(key[:2]), string(key)), nil
}

func removeIfPresent(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// syncFolder makes a rename durable. Windows cannot sync a folder.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
