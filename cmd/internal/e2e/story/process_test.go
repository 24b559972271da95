package story

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

func TestMain(m *testing.M) { rig.Main(m) }

// TestTheInstalledProgram runs what an operator runs. Set AUDITORIUM_TEST_BINARY to try a release with it.
func TestTheInstalledProgram(t *testing.T) {
	t.Parallel()
	process := func(t *testing.T, dialect database.Dialect) *rig.Process {
		return rig.NewProcess(t, dbtest.Location(t, dialect))
	}

	t.Run("prints a set-up link until it is set up", func(t *testing.T) {
		p := process(t, database.SQLite)
		p.Serve()
		link := regexp.MustCompile(regexp.QuoteMeta(p.URL) + `(/set-up/\w+)`).FindStringSubmatch(p.Output())
		require.NotNil(t, link)
		rig.NewClient(t, p.URL, "").Page(link[1]).Expect(http.StatusOK)
		p.Found("Home")
		p.Stop()
		p.Serve()
		assert.Equal(t, 1, strings.Count(p.Output(), "/set-up/"))
	})

	t.Run("fails in one line that says what to do", func(t *testing.T) {
		p := process(t, database.SQLite)
		refuses := func(cause string, args ...string) {
			stdout, stderr, err := p.Try(args...)
			require.Error(t, err, args)
			assert.Empty(t, stdout)
			assert.Contains(t, stderr, cause)
			assert.NotContains(t, stderr, "\n")
		}
		refuses("auditorium init", "member", "add", "bea")
		p.Found("Home", "bea")
		refuses("already set up", "init", "--name", "x", "--handle", "x", "--founder", "x")
		refuses("The handle BEA is taken", "member", "add", "cai", "BEA")
		assert.Contains(t, p.Run("member", "add", "cai"), "cai ", "the failed command added nobody")
		refuses("--url must be", "serve", "--addr", p.Addr, "--url", "example.org/path")
		refuses("--database takes a URL", "member", "add", "dan", "--database", "mysql://x")
	})

	t.Run("runs the story, and then keeps its address", func(t *testing.T) {
		home, away := process(t, database.SQLite), process(t, database.SQLite)
		people, subscriber := home.Found("Home", "bea", "cai"), away.Found("Away")[0]
		home.Serve()
		away.Serve()
		subscriber.Follow(people[0].Address("home"))
		rig.PlayStory(people[0], people[1], people[2], subscriber, func() {})
		home.Stop()
		_, stderr, err := home.Try("serve", "--addr", home.Addr, "--url", "http://localhost:1")
		require.Error(t, err)
		assert.Contains(t, stderr, "pass --url "+home.URL)
	})

	t.Run("delivers after both servers were down", func(t *testing.T) {
		dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
			home, away := process(t, dialect), process(t, dialect)
			ada, subscriber := home.Found("Home")[0], away.Found("Away")[0]
			home.Serve()
			away.Serve()
			subscriber.Follow(ada.Address("home"))
			away.Stop()
			rig.Publish(ada.Describe(rig.JSON{"title": "Sent while down"}), ada)
			home.Kill()

			away.Serve()
			home.Serve()
			restarted := time.Now()
			subscriber.AwaitFindings("the finding", func(list []findings.Finding) bool { return len(list) > 0 })
			t.Logf("arrived %v after the restart", time.Since(restarted))

			// Deliveries to a peer are in order, so once this has arrived no repeat of the first is on its way.
			rig.Publish(ada.Describe(rig.JSON{"title": "Sent after"}), ada)
			list := subscriber.AwaitFindings("the next finding", func(list []findings.Finding) bool {
				return slices.ContainsFunc(list, func(f findings.Finding) bool { return f.Title == "Sent after" })
			})
			assert.Len(t, list, 2)
			assert.Equal(t, 1, strings.Count(rig.NewClient(t, away.URL, "").Page("/findings").Text, "Sent while down"))
		})
	})
}
