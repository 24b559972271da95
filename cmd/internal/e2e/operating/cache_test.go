package operating

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

// After each act, the very next request to another process gets what an instance with no cache would answer.
func TestTheCacheNeverOutlivesAChange(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		home := rig.Start(t, dialect, rig.WithCharter(`{"federation": {"hold_replies": false}}`))
		reader := home
		if dialect == database.Postgres {
			reader = home.Twin()
		}
		ada, bea, guest := home.Founder, home.Member("bea"), home.Practitioner("guest")
		consenting := func(title string) string {
			return bea.Report(rig.JSON{"title": title, "audience": "public", "shareable": true})
		}
		withdrawn, hidden, erased := consenting("zqwithdrawn"), consenting("zqhidden"), consenting("zqerased")
		description := ada.Describe(rig.JSON{"title": "zqfinding", "reports": []string{withdrawn, hidden, erased}})
		finding := rig.Publish(description, ada, bea)
		post := strings.TrimPrefix(fediverse.PostOf(home, finding), string(home.Site))
		outsider := fediverse.Start(t).Account("outsider")

		ask := func(path, accept string, header ...string) *rig.Response {
			request := reader.Visitor().Request(http.MethodGet, path, nil)
			request.Header.Set("Accept", accept)
			if header != nil {
				request.Header.Set(header[0], header[1])
			}
			return reader.Visitor().Do(request)
		}
		// everything is all that visitors are shown, held against requests that a cookie keeps from the cache.
		everything := func() (shown string) {
			for _, route := range [][2]string{
				{"/findings/" + finding, "text/html"}, {"/findings/" + finding, vocab.ContentType}, {post, vocab.ContentType},
				{"/findings", "text/html"}, {"/findings.atom", "*/*"}, {"/findings.json", "*/*"},
			} {
				before, cached, after := ask(route[0], route[1], "Cookie", "a=b"), ask(route[0], route[1]), ask(route[0], route[1], "Cookie", "a=b")
				if before.Text == after.Text { // Otherwise a job has just changed it again.
					assert.Equal(t, after.Text, cached.Text, route)
				}
				shown += cached.Text
			}
			return shown
		}
		changes := func(text string, shown bool, act func()) {
			t.Helper()
			home.Settle()
			require.NotEqual(t, shown, strings.Contains(everything(), text), "before: %s", text)
			act()
			assert.Equal(t, shown, strings.Contains(everything(), text), "after: %s", text)
		}

		handler, err := reader.Handler()
		require.NoError(t, err)
		assert.Positive(t, queriesFor(t, handler, "/findings/"+finding, nil))
		assert.Zero(t, queriesFor(t, handler, "/findings/"+finding, nil), "the second answer comes from the cache")
		tag := ask("/findings/"+finding, "text/html").Header.Get("ETag")
		ask("/findings/"+finding, "text/html", "If-None-Match", tag).Expect(http.StatusNotModified)

		changes("zqdissent", true, func() {
			bea.Create("/descriptions/"+description+"/dissents", rig.JSON{"text": "zqdissent", "shareable": true})
		})
		ask("/findings/"+finding, "text/html", "If-None-Match", tag).Expect(http.StatusOK)
		changes("zqresponse", true, func() {
			guest.Create("/findings/"+finding+"/responses", rig.JSON{"kind": "investigating", "text": "zqresponse"})
		})
		changes("zqreply", true, func() { outsider.Send(home, "Create", outsider.Reply(string(home.Site)+post, "zqreply")) })
		changes("zqreply", false, func() { ada.Create("/peer-rules", rig.JSON{"domain": "127.0.0.1", "reason": "A test"}) })
		blocked := reader.Visitor().Request(http.MethodGet, post, nil)
		blocked.Header.Set("Accept", vocab.ContentType)
		require.NoError(t, outsider.Signer.Sign(blocked, nil, home.Clock.Now()))
		reader.Visitor().Do(blocked).Expect(http.StatusForbidden)

		changes("zqwithdrawn", false, func() { bea.Patch("/reports/"+withdrawn, rig.JSON{"shareable": false}).Expect(http.StatusOK) })
		changes("zqhidden", false, func() {
			ada.Create("/moderation/acts", rig.JSON{"kind": "hide", "target_kind": "report", "target": hidden, "reason": "A test"})
		})
		changes("zqerased", false, func() { bea.Delete("/me?confirm=bea").Expect(http.StatusNoContent) })
		changes("zqfinding", false, func() { rig.Pass(rig.JSON{"kind": "withdraw_finding", "finding": finding}, ada) })
	})
}

func queriesFor(t *testing.T, handler http.Handler, path string, login *http.Cookie) int64 {
	t.Helper()
	var queries atomic.Int64
	request, answer := httptest.NewRequestWithContext(database.CountQueries(t.Context(), &queries), http.MethodGet, path, nil), httptest.NewRecorder()
	if login != nil {
		request.AddCookie(login)
	}
	handler.ServeHTTP(answer, request)
	require.Equal(t, http.StatusOK, answer.Code, path)
	return queries.Load()
}
