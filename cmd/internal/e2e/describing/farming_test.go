package describing

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

func TestTwoMembersCannotFarmMinorityFindings(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	pair := gather(t, in, 6)[1:3]
	ids := make([]string, 10)
	for i := range ids {
		ids[i] = pair[0].Describe(rig.JSON{"title": fmt.Sprint("Grievance ", i)})
	}
	const allowance = 5
	for _, id := range ids[:allowance] {
		giveNotice(id, pair...)
	}
	back(pair[0], ids[allowance]).Expect(http.StatusConflict, "All 5 of your backings")
	in.Advance(week)
	require.Len(t, published(in), allowance)

	// They move every backing on, hoping that the first five will stand while the next five are published.
	for i, id := range ids[allowance:] {
		for _, farmer := range pair {
			take(farmer, ids[i], models.StanceAdopt)
			back(farmer, id).Expect(http.StatusOK)
		}
		confirm(pair[0], id).Expect(http.StatusConflict, "already stand behind 5")
	}
	// Nor can they keep the first five alive by returning to each for a moment.
	in.Advance(6 * day)
	take(pair[0], ids[allowance], models.StanceAdopt)
	back(pair[0], ids[0]).Expect(http.StatusOK)
	in.Advance(day)
	require.Empty(t, published(in))

	// Whatever else they try, in any order.
	random, most := rand.New(rand.NewPCG(3, 7)), 0
	for range 120 {
		id := ids[random.IntN(len(ids))]
		switch random.IntN(6) {
		case 0:
			in.Advance(4 * day)
			most = max(most, len(published(in)))
		case 1, 2:
			for _, farmer := range pair {
				take(farmer, id, models.StanceAdopt)
			}
		default:
			for _, act := range []func(*rig.Client, string) *rig.Response{back, confirm} {
				for _, farmer := range pair {
					require.Less(t, act(farmer, id).Status, http.StatusInternalServerError)
				}
			}
		}
	}
	assert.LessOrEqual(t, most, allowance)
	assert.Greater(t, most, 1, "the walk published too little to prove anything")
}

func TestTwoAreNoMinorityAmongSeventeenEvenWithNewAccounts(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	pair := gather(t, in, 17)[1:3]
	in.Advance(15 * day)
	id := pair[0].Describe(rig.JSON{})
	for _, backer := range append(pair, in.Member("newcomer")) {
		back(backer, id).Expect(http.StatusOK)
	}
	require.Equal(t, 3, status(in.Founder, id).Threshold)
	assert.Equal(t, models.StandingOpen, read(in.Founder, id).Standing)
	in.Advance(week)
	assert.Equal(t, models.StandingMinority, read(in.Founder, id).Standing, "the third backer is established now")
}
