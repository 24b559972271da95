package publishing

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/mmcdole/gofeed"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/lists"
)

func TestAnIndependentParserReadsBothFeeds(t *testing.T) {
	in := rig.Start(t, database.SQLite, rig.WithCharter(`{"about": {"terms": "Credit us."}}`))
	visitor := in.Visitor()
	read := func(path string) *gofeed.Feed {
		feed, err := gofeed.NewParser().ParseString(visitor.Page(path).Expect(http.StatusOK).Text)
		require.NoError(t, err, path)
		return feed
	}
	titles := func(path string) []string {
		return lists.Map(read(path).Items, func(item *gofeed.Item) string { return item.Title })
	}
	paths := []string{"/findings.atom", "/findings.json"}
	for _, path := range paths {
		assert.Empty(t, titles(path))
	}
	diet := publish(in, rig.HardTitle, rig.JSON{
		"system": "GPT-4o", "observation": rig.Arabic + " <script>x</script>", "harm_tags": []string{"stereotyping"}, "severity": "high",
	})
	gone := publish(in, "Gone", rig.JSON{})
	publish(in, "Other", rig.JSON{"system": "Claude", "severity": "low"})
	withdraw(in, gone.finding)

	for _, path := range paths {
		feed := read(path)
		assert.Equal(t, "Findings at Test Commons", feed.Title)
		require.Len(t, feed.Items, 2)
		item := feed.Items[1]
		assert.Equal(t, rig.HardTitle, item.Title)
		assert.Equal(t, in.URL+"/findings/"+diet.finding, item.Link)
		assert.Equal(t, []string{"chatgpt", "stereotyping"}, item.Categories)
		assert.NotNil(t, item.UpdatedParsed)
		for _, text := range []string{"Test Commons has accepted this finding.", "No dissent.", rig.Arabic, "Credit us."} {
			assert.Contains(t, item.Content, text)
		}
		assert.NotContains(t, item.Content, "<script")
		visitor.Page(path).Expect(http.StatusOK, in.URL+"/findings/"+gone.finding)

		for _, query := range []string{"system=ChatGPT", "developer=openai", "tag=representational", "severity=high,critical"} {
			assert.Equal(t, []string{rig.HardTitle}, titles(path+"?"+query), query)
		}
		assert.Empty(t, titles(path+"?standing=minority"))
		visitor.Page(path+"?severity=hihg").Expect(http.StatusUnprocessableEntity, "severity")
	}

	asking := func(path, name, value string) *rig.Response {
		request := visitor.Request(http.MethodGet, path, nil)
		request.Header.Set(name, value)
		return visitor.Do(request)
	}
	for i, path := range paths {
		in.Settle()
		in.Advance(time.Minute) // A copy cached in the second of a change has a date rounded down.
		header := visitor.Page(path).Header
		asking(path, "If-None-Match", header.Get("ETag")).Expect(http.StatusNotModified)
		asking(path, "If-Modified-Since", header.Get("Last-Modified")).Expect(http.StatusNotModified)
		in.Founder.Patch("/reports/"+diet.report, rig.JSON{"shareable": i == 1}).Expect(http.StatusOK)
		asking(path, "If-None-Match", header.Get("ETag")).Expect(http.StatusOK)
		in.Settle()
		asking(path, "If-Modified-Since", header.Get("Last-Modified")).Expect(http.StatusOK)
	}
}

func TestUpdatedSinceTakesAMomentOrADay(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	withdraw(in, publish(in, "Gone", rig.JSON{}).finding)
	in.Settle()
	since := func(when string) *rig.Response {
		return in.Visitor().Get("/findings?updated_since=" + url.QueryEscape(when))
	}
	assert.Empty(t, rig.Items[findings.Finding](since(in.Clock.Now().Format(time.RFC3339Nano))))
	since("2000-01-01").Expect(http.StatusOK, `"withdrawn":true`)
	since("yesterday").Expect(http.StatusUnprocessableEntity, "updated_since")
}
