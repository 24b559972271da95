package federating

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestThePagesAboutOtherServers(t *testing.T) {
	t.Parallel()
	chromium := browser.Start(t)
	s, b := newScene(t, database.SQLite), rig.Start(t, database.SQLite, rig.Named("Neighbours", "neighbours"))

	neighbour := b.Founder.Window(chromium).Go("/subscriptions")
	neighbour.Fill("Community's handle or address", handleOf(s.Instance)).Click("Subscribe").SeesAfterReloading("1 finding").Check("subscriptions")
	neighbour.Go("/findings/" + string(received(b)[0].ID)).Sees("the decision of Test Commons").Click("Take it up").Click("Dispute it")
	neighbour.Fill("Title", "A guess can help").Fill("Why you dispute it", "The default is not neutral.").Check("take-up").Click("Write the description")
	neighbour.Sees("This disputes a finding of Test Commons.")
	rig.Publish(filepath.Base(neighbour.Path()), b.Founder)
	b.Settle()

	failing := newMoody(t, s.Instance, "3600")
	failing.status.Store(http.StatusServiceUnavailable)
	publish(s.Instance, rig.JSON{})
	s.stranger.Send(s.Instance, "Create", s.stranger.Reply(s.post, "<p>We are looking into it. "+rig.Chinese+"</p>"))

	moderator := s.Founder.Window(chromium).Go("/replies").Check("replies")
	moderator.Click("Complain to its server").Fill("What is wrong with it?", "Off topic").Check("forward").Click("Send to 127.0.0.1")
	moderator.Sees("503 Service Unavailable", "2 messages waiting").Check("deliveries")
	failing.status.Store(0)
	moderator.Click("Try again now")
	s.Settle()
	assert.Len(t, failing.got(), 3) // One is the earlier finding, which a new follower is sent.
	assert.Equal(t, []string{"Flag"}, shapes(s.stranger.Received()))

	moderator.Go("/replies").Click("Recognise as a response").Choose("They are looking into it").Check("recognise").Click("Show it as a response")
	moderator.Sees("Disputed by 1 community", "Neighbours", "Recognised as a response", rig.Chinese).Check("finding-network")
	moderator.Go("/followers").Sees("@neighbours@").Check("followers")

	blocklist := filepath.Join(t.TempDir(), "blocks.csv")
	require.NoError(t, os.WriteFile(blocklist, []byte("#domain,#severity\nspam.example,suspend\nloud.example,silence\n"), 0o600))
	moderator.Go("/peer-rules").Click("Import a blocklist").Upload("Blocklist file", blocklist).Click("Import and block").Sees("loud.example").Check("imported")
	moderator.Go("/peer-rules").Sees("spam.example").Check("peer-rules").Click("Lift the block").DoesNotSee("spam.example")
}
