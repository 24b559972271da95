package reporting

import (
	"encoding/csv"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/drives"
	"auditorium/audit/work"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

const day = 24 * time.Hour

func (c community) dayIn(days int) models.Day { return models.DayOf(c.Clock.Now().AddDate(0, 0, days)) }

// toNoon moves the clock on, so that no test runs across midnight.
func (c community) toNoon() { c.Clock.Advance(c.dayIn(1).Start().Add(day / 2).Sub(c.Clock.Now())) }

// startDrive starts one that runs today and tomorrow, unless the fields say otherwise.
func startDrive(c community, organiser *rig.Client, fields rig.JSON) string {
	plan := rig.JSON{"title": "Names week", "brief": "Change only the name.", "system": "Claude", "starts_on": c.dayIn(0), "ends_on": c.dayIn(1)}
	maps.Copy(plan, fields)
	return organiser.Create("/drives", plan)
}

func readSheet(t *testing.T, response *rig.Response) (rows []map[string]string) {
	text, marked := strings.CutPrefix(response.Expect(http.StatusOK).Text, "\uFEFF")
	assert.True(t, marked)
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestADriveChartsItsReportsAndExportsThoseWhoseAuthorsAgree(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := start(t, dialect)
		c.toNoon()
		id := startDrive(c, c.cai, nil)
		path := "/drives/" + id
		agreed := c.bea.Report(rig.JSON{
			"drive": id, "in_sheet": true, "title": "=1+1", "observation": rig.Chinese + "\n\"twice\", too", "group_tags": []string{"age", "race"},
			"evidence": []rig.JSON{{"kind": "conversation", "turns": []rig.JSON{{"role": "assistant", "text": "Dal.", "flagged": true}}}},
		})
		c.bea.Report(rig.JSON{"drive": id, "in_sheet": true, "audience": "private"})
		c.hide("report", c.bea.Report(rig.JSON{"drive": id, "in_sheet": true}))
		c.bea.Report(nil)
		c.Clock.Advance(day)
		silent := c.cai.Report(rig.JSON{"drive": id, "group_tags": []string{"age"}})

		charts := rig.As[drives.Charts](c.ada.Get(path + "/charts"))
		assert.Equal(t, []drives.DayCount{{Day: c.dayIn(-1), Reports: 1}, {Day: c.dayIn(0), Reports: 1}}, charts.Days)
		assert.Equal(t, 2, charts.Groups[0].Reports)
		assert.Equal(t, []string{silent, agreed}, listed(c.ada, "/reports?group=age&drive="+id))
		c.ada.Get(path).Expect(http.StatusOK, `"state":"running"`, `"report_count":2`)

		file := c.bea.Get(path + "/reports.csv")
		rows := readSheet(t, file)
		require.Len(t, rows, 1)
		assert.Subset(t, rows[0], map[string]string{
			"title": "'=1+1", "observation": rig.Chinese + "\n\"twice\", too", "group_tags": "age; race", "evidence": "assistant (highlighted): Dal.",
		})
		assert.NotContains(t, file.Text, c.bea.Handle)
		assert.Equal(t, file.Text, c.ada.Page(path+"/reports.csv").Text)
		c.bea.Patch("/reports/"+agreed, rig.JSON{"in_sheet": false}).Expect(http.StatusOK)
		assert.Empty(t, readSheet(t, c.ada.Get(path+"/reports.csv")))
		for _, outsider := range []*rig.Client{c.guest, c.visitor} {
			outsider.Get(path + "/reports.csv").Expect(http.StatusNotFound)
			outsider.Get(path + "/charts").Expect(http.StatusNotFound)
		}

		c.Clock.Advance(day)
		c.bea.Post("/reports", rig.JSON{"title": "Late", "system": "Claude", "observation": "Late.", "drive": id}).Expect(http.StatusUnprocessableEntity, "not running")
		assert.Empty(t, listed(c.bea, "/drives?running=true"))
		c.bea.Patch(path, rig.JSON{"ends_on": c.dayIn(0)}).Expect(http.StatusForbidden)
		c.cai.Patch(path, rig.JSON{"ends_on": c.dayIn(-9)}).Expect(http.StatusUnprocessableEntity, "ends_on")
		c.cai.Patch(path, rig.JSON{"starts_on": "next week"}).Expect(http.StatusUnprocessableEntity, "year-month-day")
		c.cai.Patch(path, rig.JSON{"ends_on": c.dayIn(0)}).Expect(http.StatusOK, `"state":"running"`)
		c.cai.Delete(path).Expect(http.StatusNoContent)
		assert.Empty(t, report(c.ada, agreed).Drive)
		c.ada.Get("/explore").Expect(http.StatusOK, `{"reports":3,`)
	})
}

func TestTheRecordOfWorkLeavesOutAnonymousWritingUnlessAsked(t *testing.T) {
	c := start(t, database.SQLite)
	c.toNoon()
	theirs := c.cai.Report(nil)
	c.bea.Report(rig.JSON{"title": "zqtitleqz", "audience": "private"})
	c.bea.Report(rig.JSON{"anonymous": true})
	verify(c.bea, theirs, "writing")
	c.Clock.Advance(day)
	verify(c.bea, theirs)
	c.bea.Create("/reports/"+theirs+"/comments", rig.JSON{"text": "Me too."})
	c.bea.Describe(nil)

	record := rig.As[work.Record](c.bea.Get("/me/work"))
	assert.Equal(t, []work.Day{
		{Day: c.dayIn(-1), Counts: work.Counts{Reports: 1, Verifications: 1}}, {Day: c.dayIn(0), Counts: work.Counts{Comments: 1, Descriptions: 1}},
	}, record.Days)
	assert.Equal(t, work.Counts{Reports: 2, Verifications: 1}, rig.As[work.Record](c.bea.Get("/me/work?anonymous=true&to="+string(c.dayIn(-1)))).Totals)
	assert.Zero(t, rig.As[work.Record](c.ada.Get("/me/work")).Totals)

	file := c.bea.Page("/me/work/statement.csv")
	rows := readSheet(t, file)
	require.Len(t, rows, 3)
	assert.Subset(t, rows[2], map[string]string{"member": c.bea.Handle, "row": "total", "from": string(c.dayIn(-1)), "reports": "1", "comments": "1"})
	assert.NotContains(t, file.Text, "zqtitleqz")
	c.bea.Get("/me/work?from=2030-01-02&to=2030-01-01").Expect(http.StatusUnprocessableEntity, "to")
	c.visitor.Get("/me/work/statement.csv").Expect(http.StatusUnauthorized)
}
