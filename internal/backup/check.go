package backup

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"auditorium/internal/media"
)

// Archive is a backup that has been checked from end to end.
type Archive struct {
	Manifest
	entries *zip.Reader
	files   []*zip.File
}

// Check reads a whole archive, and refuses one that is cut short, damaged or too new.
func Check(file io.ReaderAt, size int64) (*Archive, error) {
	entries, err := zip.NewReader(file, size)
	if err != nil {
		return nil, fmt.Errorf("this is not a whole backup; it may have been cut short while it was copied (%w)", err)
	}
	a := &Archive{entries: entries}
	manifest, err := fs.ReadFile(entries, manifestName)
	if err == nil {
		err = json.Unmarshal(manifest, &a.Manifest)
	}
	if err != nil || a.Format == 0 {
		return nil, fmt.Errorf("this zip is not an Auditorium backup: it has no readable %s", manifestName)
	}
	if a.Format > Format {
		return nil, fmt.Errorf("this backup has format %d and this program knows only %d; run a newer Auditorium", a.Format, Format)
	}
	if err := a.checkEntries(); err != nil {
		return nil, fmt.Errorf("this backup is damaged; use another copy (%w)", err)
	}
	return a, nil
}

func (a *Archive) checkEntries() error {
	lines := map[string]int{}
	for _, entry := range a.entries.File {
		var counter lineCounter
		if err := copyEntry(&counter, entry); err != nil {
			return fmt.Errorf("%s: %w", entry.Name, err)
		}
		lines[entry.Name] = int(counter)
		if key, isFile := strings.CutPrefix(entry.Name, mediaFolder); isFile && key != "" {
			if err := media.Key(key).Check(); err != nil {
				return err
			}
			a.files = append(a.files, entry)
		}
	}
	for table, rows := range a.Rows {
		if found, present := lines[tableEntry(table)]; !present || found != rows {
			return fmt.Errorf("the table %s should have %d rows, and has %d", table, rows, found)
		}
	}
	if len(a.files) != a.Files {
		return fmt.Errorf("there should be %d images, and there are %d", a.Files, len(a.files))
	}
	return nil
}

// copyEntry reads to the end, which is where the checksum is compared.
func copyEntry(to io.Writer, entry *zip.File) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = io.Copy(to, content)
	return err
}

type lineCounter int

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte("\n")))
	return len(p), nil
}
