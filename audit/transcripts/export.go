package transcripts

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"io/fs"

	"auditorium/models"
)

// FileField is the input that this package's refusals name.
const FileField = "file"

// Limits on an export, in bytes.
const (
	// MaxUpload is for a server to enforce. A file on one's own disk may be larger.
	MaxUpload   = 2 << 30
	MaxInflated = 8 << 30
)

// Export is an opened chat export: a zip, JSON, HTML or plain text.
type Export struct {
	files []file
	// archive is nil for a single file.
	archive *archive
}

// file is one document that may hold conversations.
type file struct {
	name string
	size int64
	open func() (io.ReadCloser, error)
	// speculative marks a file that is only read in case it holds chats, and is not worth a mention if it does not.
	speculative bool
}

// Options adjust a reading.
type Options struct {
	// Branches also gathers the turns that were abandoned by editing or regenerating.
	Branches bool
	// Progress is told how many bytes have been read, and of how many.
	Progress func(done, total int64)
}

// Open looks at what kind of file r is. The caller closes the export, and keeps r open until then.
func Open(ctx context.Context, r io.ReaderAt, size int64) (*Export, error) {
	head := make([]byte, 4)
	if _, err := r.ReadAt(head, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if !bytes.Equal(head, []byte("PK\x03\x04")) && !bytes.Equal(head, []byte("PK\x05\x06")) {
		open := func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(r, 0, size)), nil }
		return &Export{files: []file{{size: size, open: open}}}, nil
	}
	opened, err := openArchive(ctx, r, size)
	if err != nil {
		return nil, err
	}
	return &Export{files: opened.chatFiles(), archive: opened}, nil
}

// Close removes the temporary copies of zips that were inside the export.
func (e *Export) Close() error {
	if e.archive == nil {
		return nil
	}
	return e.archive.close()
}

// Read hands each conversation to found, in the same order every time, and stops if found fails.
// An export that gives no conversation is refused, with the cause.
func (e *Export) Read(ctx context.Context, options Options, found func(Conversation) error) (Summary, error) {
	r := reading{options: options, found: found}
	gauge := &meter{ctx: ctx, report: options.Progress}
	for _, f := range e.files {
		gauge.total += f.size
	}
	if e.archive != nil {
		r.imageName = e.archive.originalName
		for _, skip := range e.archive.skipped {
			r.summary.skip(skip)
		}
	}
	for _, f := range e.files {
		if err := r.file(f, gauge); err != nil {
			return r.summary, err
		}
	}
	if r.summary.Conversations == 0 {
		return r.summary, r.summary.nothingRead()
	}
	return r.summary, nil
}

// ReadImage gives the bytes of an image, or fs.ErrNotExist if the export has no sound file of at most limit bytes for it.
// Exports do not name the type reliably, so the caller must tell it from the bytes.
func (e *Export) ReadImage(image Image, limit int) ([]byte, error) {
	if data, err := base64.StdEncoding.DecodeString(image.base64); err == nil && len(data) > 0 && len(data) <= limit {
		return data, nil
	}
	if e.archive == nil {
		return nil, fs.ErrNotExist
	}
	entry := e.archive.media(image.Ref)
	if entry == nil || entry.size() > int64(limit) {
		return nil, fs.ErrNotExist
	}
	data, err := entry.read()
	if _, unreadable := reasonFor(err); unreadable {
		return nil, fs.ErrNotExist
	}
	return data, err
}

// meter reports progress, and ends a long reading when its context does.
type meter struct {
	ctx         context.Context
	in          io.Reader
	done, total int64
	report      func(done, total int64)
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.in.Read(p)
	if m.done += int64(n); m.report != nil && n > 0 {
		m.report(m.done, m.total)
	}
	return n, err
}

func tooLarge(key models.Key, limit int) error {
	return models.TooLarge(models.Msg(key).Int("limit", limit))
}
