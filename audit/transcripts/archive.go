package transcripts

import (
	"archive/zip"
	"compress/flate"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"strings"

	"auditorium/models"
)

// maxDirectoryBytes bounds the lists of entries, which archive/zip holds in memory. It allows for about 80,000 files.
const maxDirectoryBytes = 12 << 20

// archive is a zip, with the entries of any zips directly inside it.
type archive struct {
	// entries is sorted by base name.
	entries []entry
	skipped []Skip
	// names maps a stored file's name to the name that it had.
	names     map[string]string
	inflated  uint64
	directory int
	spools    []*os.File
}

type entry struct {
	*zip.File
	// path is in lower case, with forward slashes.
	path, base string
}

func openArchive(ctx context.Context, r io.ReaderAt, size int64) (*archive, error) {
	a := &archive{}
	if err := a.list(ctx, r, size, false); err != nil {
		if _, unreadable := reasonFor(err); unreadable {
			err = models.Invalid(FileField, models.Msg("transcript.bad_zip"))
		}
		return nil, errors.Join(err, a.close())
	}
	a.index()
	return a, nil
}

// list refuses a zip by the sizes that it declares, before inflating any of it. archive/zip holds each entry to its word.
func (a *archive) list(ctx context.Context, r io.ReaderAt, size int64, nested bool) error {
	guarded := &directoryGuard{ReaderAt: r, used: &a.directory}
	reader, err := zip.NewReader(guarded, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // No name from a zip is ever used as a path.
		return err
	}
	guarded.used = nil
	for _, f := range reader.File {
		if a.inflated += min(f.UncompressedSize64, MaxInflated+1); a.inflated > MaxInflated {
			return tooLarge("transcript.inflates", MaxInflated>>30)
		}
	}
	for _, f := range reader.File {
		name := strings.ReplaceAll(f.Name, `\`, "/")
		e := entry{File: f, path: strings.ToLower(name), base: path.Base(name)}
		switch {
		case strings.HasSuffix(name, "/"), neverOpened.MatchString(e.path):
		case !strings.HasSuffix(e.path, ".zip") || uploadedFile.MatchString(e.base):
			a.entries = append(a.entries, e)
		case nested:
			a.skip(ReasonNestedZip, e)
		default:
			err := a.listInner(ctx, e)
			if reason, unreadable := reasonFor(err); unreadable {
				a.skip(reason, e)
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}

// maxInnerZips bounds the temporary files that one export can hold open.
const maxInnerZips = 64

// listInner copies an inner zip to a temporary file, because a zip is read from its end.
func (a *archive) listInner(ctx context.Context, e entry) error {
	if len(a.spools) == maxInnerZips {
		return ReasonNestedZip
	}
	source, err := e.open()
	if err != nil {
		return err
	}
	defer source.Close()
	spool, err := os.CreateTemp("", "auditorium-export-")
	if err != nil {
		return err
	}
	a.spools = append(a.spools, spool)
	_ = os.Remove(spool.Name()) // Where an open file can lose its name, not even a crash leaves it behind.
	size, err := io.Copy(spool, &meter{ctx: ctx, in: source})
	if err != nil {
		return err
	}
	return a.list(ctx, spool, size, true)
}

func (a *archive) skip(reason Reason, e entry) {
	a.skipped = append(a.skipped, Skip{Reason: reason, File: line(e.base, models.MaxTitle)})
}

func (a *archive) close() error {
	var failures []error
	for _, spool := range a.spools {
		failures = append(failures, spool.Close())
		if err := os.Remove(spool.Name()); !errors.Is(err, os.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	a.spools = nil
	return errors.Join(failures...)
}

func (e entry) open() (io.ReadCloser, error) {
	const encrypted = 1
	if e.Flags&encrypted != 0 {
		return nil, ReasonLocked
	}
	return e.Open()
}

func (e entry) size() int64 { return int64(min(e.UncompressedSize64, MaxInflated)) }

func (e entry) read() ([]byte, error) {
	source, err := e.open()
	if err != nil {
		return nil, err
	}
	defer source.Close()
	return io.ReadAll(source)
}

// reasonFor tells what is wrong with a file from what is wrong with the machine that reads it.
func reasonFor(err error) (Reason, bool) {
	if reason, ok := errors.AsType[Reason](err); ok {
		return reason, true
	}
	if errors.Is(err, zip.ErrAlgorithm) {
		return ReasonOtherArchive, true
	}
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	return ReasonDamaged, corrupt || errors.Is(err, zip.ErrFormat) || errors.Is(err, zip.ErrChecksum) ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

// directoryGuard counts what is read while used is set.
type directoryGuard struct {
	io.ReaderAt
	used *int
}

func (g *directoryGuard) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, zip.ErrFormat
	}
	if g.used != nil {
		if *g.used += len(p); *g.used > maxDirectoryBytes {
			return 0, models.TooLarge(models.Msg("transcript.too_many_files"))
		}
	}
	return g.ReaderAt.ReadAt(p, offset)
}
