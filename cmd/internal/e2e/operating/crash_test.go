package operating

import (
	"cmp"
	"math/rand/v2"
	"net/http"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/clock"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
)

// TestKillsLoseNothing is a short form. AUDITORIUM_TEST_KILLS=50 is the long one.
func TestKillsLoseNothing(t *testing.T) {
	t.Parallel()
	kills, err := strconv.Atoi(cmp.Or(os.Getenv("AUDITORIUM_TEST_KILLS"), "4"))
	require.NoError(t, err)
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		at := dbtest.Location(t, dialect)
		home, away := rig.NewProcess(t, at), rig.Start(t, database.SQLite)
		people := home.Found("Home", "bea")
		home.Serve()
		away.Founder.Follow(people[0].Address("home"))

		writes, moments := startLoad(t, people[0], people[1]), rand.New(rand.NewPCG(8, 50))
		for range kills {
			writes.awaitMore(t, 1)
			time.Sleep(time.Duration(moments.Int64N(int64(300 * time.Millisecond))))
			home.Kill()
			home.Serve()
		}
		writes.stop()
		require.Empty(t, writes.refusals)

		for path, texts := range writes.kept {
			people[0].Get(path).Expect(http.StatusOK, texts...)
		}
		home.Run("ledger", "verify")

		type record struct {
			ID, Title string
			State     models.ProposalState
			Kind      models.EntryKind
			Subject   string
		}
		passed, closings := 0, map[string]int{}
		for _, entry := range rig.Every[record](people[0], "/ledger") {
			if entry.Kind == models.EntryProposalClosed {
				closings[entry.Subject]++
			}
		}
		for _, proposal := range rig.Every[record](people[0], "/proposals") {
			if proposal.State == models.ProposalPassed {
				passed++
				assert.Equal(t, 1, closings[proposal.ID], "a vote is closed and enacted once")
			}
		}
		require.Positive(t, passed)
		titles := func(c *rig.Client) []string {
			return lists.Map(rig.Every[record](c, "/findings"), func(r record) string { return r.Title })
		}
		published := titles(people[0])
		assert.Len(t, published, passed)
		rig.Eventually(t, "every finding to arrive", func() bool { return len(titles(away.Founder)) >= passed })
		assert.ElementsMatch(t, published, titles(away.Founder))
		db, err := database.Connect(at, &clock.Clock{})
		require.NoError(t, err)
		defer db.Close()
		aside, err := database.Column[string](db.Read(t.Context()).Table("river_job").Where("state = 'discarded'"), "kind")
		require.NoError(t, err)
		assert.Empty(t, aside, "no job caused these deaths")
		t.Logf("%d kills, %d acknowledged records, %d findings", kills, len(writes.kept), passed)
	})
}
