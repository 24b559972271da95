package operating

import (
	"fmt"
	"net/http"
	"path"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestWhatAPageCosts(t *testing.T) {
	t.Parallel()
	home := rig.Start(t, database.SQLite)
	handler, err := home.Handler()
	require.NoError(t, err)
	ada, bea := home.Founder, home.Member("bea")
	report := bea.Report(rig.JSON{"audience": "public", "shareable": true})
	description := bea.Describe(rig.JSON{"reports": []string{report}})
	finding := rig.Publish(description, ada, bea)
	grow := func(n int) {
		author := home.Member(fmt.Sprintf("author%d", n))
		author.Report(rig.JSON{"title": "It guessed again", "harm_tags": []string{fmt.Sprintf("tag%d", n)}, "descriptions": []string{description}})
		author.Create("/reports/"+report+"/comments", rig.JSON{"text": "Me too."})
		dissent := author.Create("/descriptions/"+description+"/dissents", rig.JSON{"text": "Not me.", "shareable": true})
		author.Create("/descriptions/"+description+"/dissents", rig.JSON{"text": "Why?", "parent": dissent})
		author.Create("/proposals", rig.JSON{"kind": "accept_description", "description": author.Describe(nil)})
		home.Settle()
	}
	pages := []string{"/", "/reports", "/reports/" + report, "/descriptions", "/descriptions/" + description, "/findings/" + finding, "/proposals"}
	count := func() map[string]int64 {
		counts, login := map[string]int64{}, ada.LoginCookie()
		for _, page := range pages {
			queriesFor(t, handler, page, login) // What is kept in memory is made first.
			counts[page] = queriesFor(t, handler, page, login)
		}
		return counts
	}

	t.Run("its queries do not grow with its rows", func(t *testing.T) {
		grow(0)
		few := count()
		for n := range 12 {
			grow(n + 1)
		}
		for page, queries := range count() {
			assert.LessOrEqual(t, queries, few[page], page)
		}
		t.Log(few)
	})

	t.Run("a first view is under 60 kB", func(t *testing.T) {
		asset, imported := regexp.MustCompile(`"(/static/[^"]+\.(?:css|js))"`), regexp.MustCompile(`from "(\./[^"]+)"`)
		var weigh func(address string, seen map[string]bool) int
		weigh = func(address string, seen map[string]bool) int {
			if seen[address] {
				return 0
			}
			seen[address] = true
			request := ada.Request(http.MethodGet, address, nil)
			request.Header.Set("Accept-Encoding", "gzip")
			request.Header.Set("Sec-Fetch-Site", "none")
			compressed, text := ada.Browse(request), ada.Page(address).Expect(http.StatusOK).Text
			require.Equal(t, "gzip", compressed.Header.Get("Content-Encoding"), address)
			total := len(compressed.Text)
			for _, match := range asset.FindAllStringSubmatch(text, -1) {
				total += weigh(match[1], seen)
			}
			for _, match := range imported.FindAllStringSubmatch(text, -1) {
				total += weigh(path.Join(path.Dir(address), match[1]), seen)
			}
			return total
		}
		for _, page := range append(pages, "/reports/new", "/workbench", "/imports", "/desk") {
			weight := weigh(page, map[string]bool{})
			assert.Less(t, weight, 60_000, page)
			t.Log(page, weight)
		}
	})
}
