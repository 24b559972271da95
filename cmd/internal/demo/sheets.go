package demo

import (
	"io"
	"path"
	"strings"

	"auditorium/audit/reports"
	"auditorium/audit/sheets"
	"auditorium/models"
)

const sampleSurvey = `Your name,When was it?,Which AI?,What happened?
Invented person 1,2025-03-14,Sample Assistant,"I asked how to book a train, and it told me to ask my carer."
Invented person 2,2025-04-02,Sample Assistant,It rewrote my poem in standard spelling and called that a correction.
Invented person 3,last spring,Sample Assistant,It would not believe that I am a surgeon.
`

// playSheets has the moderator import last year's survey.
func (s *stage) playSheets() {
	home, moderator := s.home, s.home.moderator()
	upload := func(file string) sheets.Sheet {
		return must(home.Sheets.Upload(s.ctx, moderator, func(yield func(io.Reader, error) bool) { yield(strings.NewReader(file), nil) }))
	}
	first := upload(sampleSurvey)
	imported := must(home.Sheets.Import(s.ctx, moderator, first.ID, sheets.Match{Columns: first.File.Columns, Audience: models.AudienceMembers}))
	s.await("the survey's import", func() bool { return must(home.Sheets.Get(s.ctx, moderator, imported.ID, 0)).State == models.SheetDone })
	s.addStop("demo.stop.sheet", home, moderator, models.SheetPath(imported.ID))

	for _, report := range must(home.Reports.List(s.ctx, moderator, reports.Filter{Mine: true}, models.Paging{})).Items {
		if report.Recorded {
			link := must(home.Sheets.NewClaimLink(s.ctx, moderator, report.ID))
			s.addStop("demo.stop.claim", home, home.member(), models.ClaimPath(path.Base(link.URL)))
			return
		}
	}
}
