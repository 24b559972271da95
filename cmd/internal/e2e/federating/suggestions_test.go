package federating

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/suggestions"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

const wantsToBeFound = `{"about": {"purpose": "We check *captions*."}, "federation": {"show_following": true}}`

func suggestedTo(in *rig.Instance) []suggestions.Suggestion {
	return rig.Items[suggestions.Suggestion](in.Founder.Get("/subscriptions/suggestions"))
}

func amendAlone(in *rig.Instance, federation rig.JSON) {
	rig.Pass(rig.JSON{"kind": "amend_charter", "charter": rig.JSON{"federation": federation}}, in.Founder)
}

func TestCommunitiesThatChooseToAreFoundThroughPeers(t *testing.T) {
	t.Parallel()
	home, shy := rig.Start(t, database.SQLite), rig.Start(t, database.SQLite, rig.Named("Shy", "shy"))
	peer := rig.Start(t, database.SQLite, rig.Named("Peer", "peer"), rig.WithCharter(wantsToBeFound))
	far := rig.Start(t, database.SQLite, rig.Named("Far", "far"), rig.WithCharter(wantsToBeFound))
	finding := rig.Publish(far.Founder.Describe(rig.JSON{"title": "Captions drop names"}), far.Founder)
	far.Settle()
	peer.Subscribe(far)
	peer.Subscribe(shy)
	shown := fediverse.Fetch(peer, fediverse.Community(peer)+"/following").Expect(http.StatusOK, fediverse.Community(far))
	assert.NotContains(t, shown.Text, shy.URL+"/", "nobody is listed who has not chosen it")

	home.Subscribe(peer)
	home.Advance(time.Minute)
	home.Settle()
	suggested := suggestedTo(home)
	require.Len(t, suggested, 1)
	assert.Equal(t, []any{"Far", "We check captions.", []string{"Peer"}}, []any{suggested[0].Name, suggested[0].Purpose, suggested[0].FollowedBy})
	home.Founder.Page("/subscriptions").Expect(http.StatusOK, "Captions drop names", "Followed by")
	home.Practitioner("guest").Get("/subscriptions/suggestions").Expect(http.StatusForbidden)

	rig.Pass(rig.JSON{"kind": "withdraw_finding", "finding": finding}, far.Founder)
	rig.Eventually(t, "the withdrawn finding to go", func() bool { return len(suggestedTo(home)[0].Findings) == 0 })

	rule := home.Founder.Create("/peer-rules", rig.JSON{"domain": "127.0.0.1", "reason": "A trial."})
	assert.Empty(t, suggestedTo(home), "a block counts at once")
	home.Founder.Delete("/peer-rules/" + rule).Expect(http.StatusNoContent)
	assert.Len(t, suggestedTo(home), 1)

	amendAlone(far, rig.JSON{"show_following": false})
	home.Advance(6 * time.Hour)
	home.Settle()
	assert.Empty(t, suggestedTo(home), "its own word counts, though the peer still lists it")
}

func TestACommunityThatTakesUpAFindingIsSuggested(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		home, taker := rig.Start(t, dialect), rig.Start(t, database.SQLite, rig.Named("Taker", "taker"), rig.WithCharter(wantsToBeFound))
		taker.Subscribe(home)
		rig.Publish(home.Founder.Describe(nil), home.Founder)
		theirs := taker.Founder.AwaitFindings("the finding", func(list []findings.Finding) bool { return len(list) == 1 })[0]
		rig.Publish(taker.Founder.Create("/findings/"+string(theirs.ID)+"/take-up", rig.JSON{"position": "disputed", "title": "Ours", "text": "Not so."}), taker.Founder)
		rig.Eventually(t, "the suggestion", func() bool {
			home.Advance(time.Minute)
			return len(suggestedTo(home)) == 1
		})
		assert.True(t, suggestedTo(home)[0].TookUp)

		amendAlone(home, rig.JSON{"mode": "allowlist"})
		assert.Empty(t, suggestedTo(home))
		amendAlone(home, rig.JSON{"mode": "open"})
		require.Len(t, suggestedTo(home), 1)
		home.Founder.Submit("/subscriptions", "/subscriptions", map[string][]string{"actor": {suggestedTo(home)[0].Actor}}).Expect(http.StatusSeeOther)
		assert.Empty(t, suggestedTo(home), "it is followed now")
	})
}
