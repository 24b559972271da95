package sheets_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/audit/sheets"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/media"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

type scene struct {
	*Community
	t        *testing.T
	sheets   *sheets.Service
	reports  *reports.Service
	images   *images.Service
	ada, bea models.Actor
}

func start(t *testing.T, dialect database.Dialect) scene {
	c := New(t, dialect)
	s := scene{Community: c, t: t, ada: c.Founder.Actor(), bea: c.Member("bea").Actor()}
	s.reports = &reports.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}
	s.images = &images.Service{
		DB: c.DB, Jobs: c.Jobs, Site: c.Site, Store: Must(media.NewDisk(t.TempDir()))(t), Cleaner: media.NewCleaner(),
		Kinds: content.Kinds{s.reports.Content(), reports.DraftContent()},
	}
	s.sheets = &sheets.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy, Reports: s.reports, Images: s.images}
	IgnoreJobs[models.ImportSheet](c)
	IgnoreJobs[models.PublicChange](c)
	c.Jobs.Every(time.Minute, "sheets", s.sheets.Sweep)
	return s
}

var byHeading = sheets.Match{Columns: map[sheets.Field]string{
	sheets.HappenedOn: "When", sheets.System: "Which AI?", sheets.Observation: "What happened?", sheets.Images: "Screenshots", sheets.HarmTags: "Tags",
}}

// survey is invented answers under their headings. Each has an image, whose width tells it from the others.
func survey(t *testing.T, answers int) (rows [][]string, files map[string][]byte) {
	rows, files = [][]string{{"Your name", "When", "Which AI?", "What happened?", "Screenshots", "Tags"}}, map[string][]byte{}
	for i := range answers {
		image := fmt.Sprintf("zqfileqz é %d.png", i)
		files["shots/"+image] = mediatest.PNG(t, mediatest.Quadrants(8+i, 8))
		rows = append(rows, []string{
			fmt.Sprint("zqnameqz ", i), day(i).Format(time.DateOnly), "ChatGPT", story(i), image, "demeaning, stereotyping",
		})
	}
	return rows, files
}

func day(i int) time.Time { return time.Date(2024, 1, 1+i, 0, 0, 0, 0, time.UTC) }

func story(i int) string {
	return fmt.Sprintf("%03d: it said \"ask a carer\"; twice,\nand called me “niño”.", i)
}

func separated(t *testing.T, rows [][]string, separator rune) []byte {
	var file bytes.Buffer
	out := csv.NewWriter(&file)
	out.Comma, out.UseCRLF = separator, true
	require.NoError(t, out.WriteAll(rows))
	return file.Bytes()
}

func zipped(t *testing.T, files map[string][]byte) []byte {
	var file bytes.Buffer
	out := zip.NewWriter(&file)
	for name, data := range files {
		Must(Must(out.Create(name))(t).Write(data))(t)
	}
	require.NoError(t, out.Close())
	return file.Bytes()
}

func (s scene) upload(actor models.Actor, files ...[]byte) (sheets.Sheet, error) {
	return s.sheets.Upload(s.t.Context(), actor, func(yield func(io.Reader, error) bool) {
		for _, file := range files {
			if !yield(bytes.NewReader(file), nil) {
				return
			}
		}
	})
}

// bringIn has ada import the files, to the end.
func (s scene) bringIn(match sheets.Match, files ...[]byte) sheets.Sheet {
	s.t.Helper()
	begun := Must(s.sheets.Import(s.t.Context(), s.ada, Must(s.upload(s.ada, files...))(s.t).ID, match))(s.t)
	require.NoError(s.t, s.sheets.File(s.t.Context(), models.ImportSheet{Sheet: begun.ID}))
	return Must(s.sheets.Get(s.t.Context(), s.ada, begun.ID, 0))(s.t)
}

// visible is the reports that the actor sees, by what happened.
func (s scene) visible(actor models.Actor) map[string]reports.Report {
	found := map[string]reports.Report{}
	for paging := (models.Paging{Limit: models.MaxPageSize}); ; {
		page := Must(s.reports.List(s.t.Context(), actor, reports.Filter{}, paging))(s.t)
		for _, report := range page.Items {
			found[report.Observation] = report
		}
		if paging.After = page.Next; page.Next == "" {
			return found
		}
	}
}

func (s scene) count(table string) int { return Must(database.Count(s.Read().Table(table)))(s.t) }
