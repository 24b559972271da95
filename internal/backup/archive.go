// Package backup writes an instance to one archive, and restores it into either database.
//
// The archive is a zip: manifest.json, tables/NAME.jsonl with one row to a line, and media/KEY. A zip's index is at its
// end and each entry has a checksum, so an archive that is cut short or damaged is found out before anything is written.
package backup

import (
	"archive/zip"
	"io/fs"
	"os"
	"time"
)

// Format is the version of the archive's layout.
const Format = 1

const (
	manifestName = "manifest.json"
	mediaFolder  = "media/"
)

// Manifest says what an archive holds.
type Manifest struct {
	Format int `json:"format"`
	// Schema is the migration that the rows fit. A restore loads them at that version, and migrates from there.
	Schema  int64          `json:"schema"`
	TakenAt time.Time      `json:"taken_at"`
	Rows    map[string]int `json:"rows"`
	Files   int            `json:"files"`
}

// Progress is told how many of the tables and files are done.
type Progress func(done, total int)

func tableEntry(table string) string { return "tables/" + table + ".jsonl" }

// IsArchive reports whether a file has the form of a backup, or of an encrypted one. Check says whether it is whole.
func IsArchive(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	if IsEncrypted(file) {
		return true
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer archive.Close()
	_, err = fs.Stat(archive, manifestName)
	return err == nil
}
