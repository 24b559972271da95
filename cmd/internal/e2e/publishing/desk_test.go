package publishing

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/catalog"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/desk"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
)

func systems(names ...string) []catalog.System { return lists.Map(names, catalog.Resolve) }

// crowd is invented findings of every sort, one a day up to the given time.
func crowd(size int, until time.Time) []findings.Arrival {
	names := []string{"GPT-4o", "ChatGPT", "Claude", "Gemini", "小助手"}
	harms := []models.Tag{"representational", "stereotyping", "erasing", "economic-loss", "my own"}
	arrivals := make([]findings.Arrival, size)
	for i := range arrivals {
		arrivals[i] = arrival(fmt.Sprint(i), findings.Content{
			Title: fmt.Sprint("Finding ", i), Text: "Invented.", Severity: models.Severities()[i%4],
			Standing: []models.Standing{models.StandingAccepted, models.StandingMinority}[i%2], DissentCount: i % 3,
			Systems: systems(names[i%5], names[i%3]), HarmTags: []models.Tag{harms[i%5], harms[i%4]}, GroupTags: []models.Tag{catalog.Groups()[i%7]},
		})
		arrivals[i].PublishedAt = until.AddDate(0, 0, -i%700)
	}
	return arrivals
}

// everyEntry reads the desk in pages of the given size.
func everyEntry(reader *rig.Client, size int) (entries []desk.Entry) {
	for after := models.Cursor(""); ; {
		page := rig.As[desk.Desk](reader.Get(fmt.Sprintf("/desk?limit=%d&after=%s", size, after)))
		if entries, after = append(entries, page.Items...), page.Next; after == "" {
			return entries
		}
	}
}

func TestTheDeskShowsHowReportsWereReceived(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	report := "/reports/" + publish(in, "A finding", rig.JSON{"evidence": []rig.JSON{exchange("Hello", "Namaste")}}).report
	in.Visitor().Page("/desk").Expect(http.StatusOK, "1 report", "1 piece of evidence", "No verifications", "Closest vote: 1 for, 0 against")
	bea := in.Member("bea")
	bea.Put(report+"/verification", rig.JSON{"clear": true, "understood": true}).Expect(http.StatusOK)
	in.Visitor().Page("/desk").Expect(http.StatusOK, "1 verification, 1 could follow it")
	bea.Create(report+"/comments", rig.JSON{"kind": "surprise", "text": "I had no idea."})
	in.Visitor().Page("/desk").Expect(http.StatusOK, "1 comment of surprise")
}

func TestEachBarLeadsToTheFindingsThatItCounts(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	receive(t, in, crowd(70, in.Clock.Now())...)
	visitor := in.Visitor()
	whole := rig.As[desk.Desk](visitor.Get("/desk"))
	require.Equal(t, 70, whole.Total, "nothing is left out by default")
	charts := whole.Charts
	for field, chart := range map[string]desk.Chart{
		"system": charts.Systems, "tag": charts.Harms, "group": charts.Groups, "severity": charts.Severities,
		"standing": charts.Standings, "status": charts.Statuses, "month": charts.Months,
	} {
		require.NotEmpty(t, chart.Bars, field)
		for _, bar := range chart.Bars {
			assert.Equal(t, bar.Count, rig.As[desk.Desk](visitor.Get("/desk?"+field+"="+url.QueryEscape(bar.Value))).Total, "%s=%s", field, bar.Value)
		}
	}
	entries := everyEntry(visitor, 30)
	assert.Len(t, entries, 70)
	for i, entry := range entries {
		assert.Equal(t, fmt.Sprint("Finding ", i), entry.Title, "the order is by date, whatever the standing and the dissent")
	}
	visitor.Page(models.SystemPath("小助手")).Expect(http.StatusOK, "小助手", "Finding 4")
	visitor.Page("/systems/midjourney").Expect(http.StatusOK, "No findings about this system")
	visitor.Get("/systems/never-heard-of").Expect(http.StatusNotFound)

	claude := rig.As[desk.Record](visitor.Get("/systems/claude")).Findings
	in.Founder.Report(rig.JSON{"system": "小助手"})
	in.Founder.Report(rig.JSON{"system": "Claude"})
	in.Founder.Post("/moderation/merges", rig.JSON{"kind": models.MergeSystems, "duplicate": "小助手", "original": "claude", "reason": "One product."}).
		Expect(http.StatusCreated)
	merged := rig.As[desk.Record](visitor.Get("/systems/" + url.PathEscape("小助手")))
	assert.Equal(t, "Claude", merged.Name)
	assert.Greater(t, merged.Findings, claude)
}

func TestTheDeskGroupsOneDescriptionAcrossCommunities(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		origin, in := rig.Start(t, database.SQLite, rig.Named("Origin", "origin")), rig.Start(t, dialect)
		in.Subscribe(origin)
		publish(origin, "Theirs", rig.JSON{})
		theirs := in.Founder.AwaitFindings("their finding", func(list []findings.Finding) bool { return len(list) == 1 })[0]
		publish(in, "Unrelated", rig.JSON{})
		rig.Publish(in.Founder.Create("/findings/"+string(theirs.ID)+"/take-up", rig.JSON{"position": "disputed", "title": "Ours", "text": "Not so."}), in.Founder)
		receive(t, in, arrival("copy", findings.Content{Title: "THEIRS", Text: "About  Theirs", Standing: models.StandingMinority}))

		entries := everyEntry(in.Founder, 2)
		require.Equal(t, []string{"Theirs/3", "Ours/3", "THEIRS/3", "Unrelated/1"},
			lists.Map(entries, func(e desk.Entry) string { return fmt.Sprintf("%s/%d", e.Title, e.GroupSize) }))
		assert.Equal(t, []int{1, 1}, []int{entries[0].Reports, entries[0].Ballots.Yes})
		in.Visitor().Page("/desk").Expect(http.StatusOK, "One description, in 3 findings", "Disputes a finding of Origin")
	})
}

func TestTheDeskRemembersEachReadersPlaceAndFilters(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		guest := in.Practitioner("guest")
		fresh := func() []string {
			return lists.Map(rig.As[desk.Desk](guest.Get("/desk?new=true")).Items, func(e desk.Entry) string { return e.Title })
		}
		guest.Page("/desk").Expect(http.StatusOK, "No findings here yet")
		first := publish(in, "First", rig.JSON{})
		for range 2 {
			guest.Page("/desk").Expect(http.StatusOK, "1 finding has arrived or changed")
		}
		assert.NotContains(t, in.Founder.Page("/desk").Text, "arrived or changed", "nothing is new on a first visit")

		in.Advance(24 * time.Hour)
		publish(in, "Second", rig.JSON{})
		guest.Page("/desk")
		require.Equal(t, []string{"Second"}, fresh())
		shown := rig.As[desk.Desk](guest.Get("/desk")).AsOf
		guest.Create("/findings/"+first.finding+"/responses", rig.JSON{"kind": "acknowledged"})
		guest.Post("/desk/seen", rig.JSON{"until": shown}).Expect(http.StatusNoContent)
		require.Equal(t, []string{"First"}, fresh(), "what changed while they read is still new")
		guest.Post("/desk/seen", rig.JSON{}).Expect(http.StatusNoContent)
		require.Empty(t, fresh())

		guest.Create("/desk/filters", rig.JSON{"name": "Ours", "filter": rig.JSON{"system": "gemini"}})
		id := guest.Create("/desk/filters", rig.JSON{"name": "Ours", "filter": rig.JSON{"system": "claude"}})
		saved := rig.Items[desk.SavedFilter](guest.Get("/desk/filters"))
		require.Len(t, saved, 1)
		assert.Equal(t, in.URL+"/desk?system=claude", saved[0].URL)
		guest.Post("/desk/filters", rig.JSON{"name": "Slip", "filter": rig.JSON{"month": "March"}}).Expect(http.StatusUnprocessableEntity, "month")
		in.Founder.Delete("/desk/filters/" + id).Expect(http.StatusNotFound)
		guest.Delete("/desk/filters/" + id).Expect(http.StatusNoContent)
	})
}

// BenchmarkDesk reads the page as someone signed in, whom no cache of pages serves. "changed" alters one finding before each read.
func BenchmarkDesk(b *testing.B) {
	for _, size := range []int{50, 5000} {
		in := rig.Start(b, database.SQLite)
		arrivals := crowd(size, in.Clock.Now())
		for batch := range slices.Chunk(arrivals, 250) {
			receive(b, in, batch...)
			in.Settle()
		}
		b.Run(fmt.Sprint("steady/", size), func(b *testing.B) {
			in.Founder.Page("/desk")
			for b.Loop() {
				in.Founder.Page("/desk").Expect(http.StatusOK)
			}
		})
		b.Run(fmt.Sprint("changed/", size), func(b *testing.B) {
			for b.Loop() {
				arrivals[0].Content.DissentCount++
				receive(b, in, arrivals[0])
				in.Founder.Page("/desk").Expect(http.StatusOK)
			}
		})
	}
}
