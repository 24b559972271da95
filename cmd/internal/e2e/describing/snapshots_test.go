package describing

import (
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/stances"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

var formToken = regexp.MustCompile(`name="_csrf" value="[^"]*"`)

// everythingAbout is all that a member can learn of a description.
func everythingAbout(c *rig.Client, id string) []string {
	seen := []string{formToken.ReplaceAllString(c.Page(at(id)).Expect(http.StatusOK).Text, "")}
	for _, rest := range []string{"", "/snapshots", "/standing", "/variants", "/versions", "/dissents", "/spread"} {
		seen = append(seen, c.Get(at(id)+rest).Expect(http.StatusOK).Text)
	}
	return seen
}

func TestNoStanceCanBeFoundBySubtraction(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		people := gather(t, in, 8)
		watcher, others := people[0], people[1:]
		id := watcher.Describe(rig.JSON{})
		in.Advance(2 * week) // From now on the page gives dates, and not "3 days ago".
		snapshots := func() []stances.Snapshot { return rig.Items[stances.Snapshot](watcher.Get(at(id) + "/snapshots")) }
		showsNothing := func(why string, change func()) {
			before := everythingAbout(watcher, id)
			change()
			in.Advance(day)
			require.Equal(t, before, everythingAbout(watcher, id), why)
		}

		showsNothing("four stances", func() {
			for _, member := range others[:4] {
				take(member, id, models.StanceAdopt)
			}
		})
		take(others[4], id, models.StanceReject)
		in.Advance(time.Hour)
		require.Len(t, snapshots(), 1)
		assert.Equal(t, models.Plurality{Adopt: "most", Modify: "few", Reject: "few"}, snapshots()[0].Plurality, "as if all five had adopted")

		showsNothing("one more member", func() { take(others[5], id, models.StanceModify) })
		showsNothing("one backing", func() { back(others[0], id).Expect(http.StatusOK) })
		showsNothing("one member who changes five times", func() {
			for _, kind := range []models.StanceKind{"adopt", "reject", "modify", "adopt", "reject"} {
				take(others[5], id, kind)
			}
		})
		showsNothing("four who change and change back, to single out a fifth", func() {
			for _, member := range others[:4] {
				take(member, id, models.StanceReject)
				take(member, id, models.StanceAdopt)
			}
		})
		showsNothing("five who leave, and so expose the last", func() {
			for _, member := range others[:5] {
				member.Delete(at(id) + "/stance").Expect(http.StatusNoContent)
			}
		})

		// In any run of changes, two snapshots are a day and five members apart.
		counted := []models.StanceKind{"adopt", "adopt", "adopt", "adopt", "reject", "", ""}
		present := []models.StanceKind{"", "", "", "", "", "reject", ""}
		random, taken := rand.New(rand.NewPCG(5, 11)), snapshots()
		for range 30 {
			for range 3 {
				who := random.IntN(len(others))
				present[who] = models.StanceKinds()[random.IntN(3)]
				take(others[who], id, present[who])
			}
			in.Advance(9 * time.Hour)
			now := snapshots()
			if len(now) == len(taken) {
				continue
			}
			differ := 0
			for who := range present {
				if present[who] != counted[who] {
					differ++
				}
			}
			require.GreaterOrEqual(t, differ, 5)
			require.True(t, now[len(now)-1].Day.After(taken[len(taken)-1].Day))
			counted, taken = slices.Clone(present), now
		}
		assert.Greater(t, len(taken), 3, "the walk took too few snapshots to prove anything")
	})
}
