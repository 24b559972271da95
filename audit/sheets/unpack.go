package sheets

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"auditorium/internal/media"
	"auditorium/internal/memory"
	"auditorium/internal/sheet"
	"auditorium/models"
)

const maxFiles = 10_000

// packed is a file that came in a zip. It has a Part if it is an image, and otherwise a Problem.
type packed struct {
	Path    string
	Part    models.ID
	Problem models.Message
}

// unpacker reads the files of one upload.
type unpacker struct {
	*Service
	contents
	ticket         ticket
	sent, unpacked int64
	files          int
}

// TooLarge is the refusal of an upload past MaxUpload.
func TooLarge() error {
	return models.TooLarge(models.Msg("sheet.error.upload_too_large").Int("limit", MaxUpload>>20))
}

func (u *unpacker) take(ctx context.Context, file io.Reader) error {
	held, err := newSpool(file, MaxUpload-u.sent)
	if err != nil {
		return err
	}
	defer held.Close()
	if u.sent += held.size; u.sent > MaxUpload {
		return TooLarge()
	}
	archive, err := zip.NewReader(held, held.size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) || slices.ContainsFunc(archive.File, marksDocument) {
		return u.takeSheet(ctx, io.NewSectionReader(held, 0, held.size), held.size)
	}
	if u.files += len(archive.File); u.files > maxFiles {
		return models.Invalid(sheet.Field, models.Msg("sheet.error.too_many_files").Int("limit", maxFiles))
	}
	for _, entry := range archive.File {
		if err := u.takeEntry(ctx, entry); err != nil {
			return err
		}
	}
	return nil
}

// marksDocument tells an office document, which is a zip too, from a zip of files.
func marksDocument(entry *zip.File) bool {
	return strings.EqualFold(entry.Name, "[Content_Types].xml") || entry.Name == "mimetype"
}

func (u *unpacker) takeSheet(ctx context.Context, from io.Reader, size int64) error {
	if size > sheet.MaxBytes {
		return sheet.TooLarge()
	}
	if err := memory.Hold(ctx, size); err != nil {
		return err
	}
	file, err := readAll(from, size)
	if err != nil {
		return err
	}
	grid, err := sheet.Read(ctx, file)
	if err == nil && u.Grid.Rows != nil {
		err = models.Invalid(sheet.Field, models.Msg("sheet.error.several"))
	}
	u.Grid = grid
	return err
}

func (u *unpacker) takeEntry(ctx context.Context, entry *zip.File) error {
	name := entry.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // As the format says. Every byte has a meaning in it.
	}
	file := packed{Path: plainPath(name)}
	base, size := path.Base(file.Path), int64(min(entry.UncompressedSize64, MaxUpload+1))
	if entry.FileInfo().IsDir() || strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") {
		return nil // Folders, and what macOS and Excel leave in them.
	}
	if u.unpacked += size; u.unpacked > MaxUpload {
		return TooLarge()
	}
	content, err := entry.Open()
	if err != nil {
		return damaged()
	}
	defer content.Close()
	switch {
	case slices.Contains([]string{".csv", ".tsv", ".xlsx"}, path.Ext(base)):
		return u.takeSheet(ctx, content, size)
	case size > media.MaxBytes:
		file.Problem = models.Msg("media.too_many_bytes").Int("limit", media.MaxBytes>>20)
	default:
		if err := u.takeImage(ctx, &file, content, size); err != nil {
			return err
		}
	}
	u.Files[base] = append(u.Files[base], file)
	return nil
}

func (u *unpacker) takeImage(ctx context.Context, file *packed, from io.Reader, size int64) error {
	release, err := memory.Borrow(ctx, partCost*size)
	if err != nil {
		return err
	}
	defer release()
	image, err := readAll(from, size)
	if err != nil {
		return err
	}
	if refusal, refused := errors.AsType[*models.Error](media.Check(image)); refused {
		file.Problem = refusal.Message
		return nil
	}
	file.Part = models.NewID()
	return u.hold(ctx, u.ticket, file.Part, image)
}

// readAll reads on to the end, where a zip's checksum is tested.
func readAll(from io.Reader, size int64) ([]byte, error) {
	file := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := file.ReadFrom(from); err != nil {
		return nil, damaged()
	}
	return file.Bytes(), nil
}

func damaged() error { return models.Invalid(sheet.Field, models.Msg("sheet.error.damaged_zip")) }

// plainPath is the one spelling of a file's path, whichever system wrote it.
func plainPath(name string) string {
	return strings.ToLower(norm.NFC.String(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")))
}

// image is the file that a cell names: by its path, or by its name alone if only one has that.
func (c contents) image(name string) packed {
	name = plainPath(name)
	named := c.Files[path.Base(name)]
	if len(named) > 1 {
		named = slices.DeleteFunc(slices.Clone(named), func(p packed) bool { return !strings.HasSuffix("/"+p.Path, "/"+name) })
	}
	switch len(named) {
	case 0:
		return packed{Problem: models.Msg("sheet.row.no_image")}
	case 1:
		return named[0]
	}
	return packed{Problem: models.Msg("sheet.row.several_images")}
}
