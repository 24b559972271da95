package federating

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

func TestAReplyThatWasDeletedInSilenceIsDropped(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s := newScene(t, dialect, rig.WithCharter(showReplies))
		for words, status := range map[string]int{"Deleted.": http.StatusNotFound, "Its server is away.": http.StatusBadGateway, "Stands.": 0} {
			reply := s.stranger.Reply(s.post, words)
			if s.stranger.Send(s.Instance, "Create", reply); status != 0 {
				s.stranger.Handle(strings.TrimPrefix(reply["id"].(string), s.stranger.URL), answering(status))
			}
		}
		s.Advance(time.Hour)
		assert.Len(t, s.replies(), 3)
		s.Advance(24 * time.Hour)
		assert.ElementsMatch(t, []string{"Its server is away.", "Stands."}, s.replies())
	})
}

func TestALemmyAdminRemovesAndRestoresAComment(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(showReplies))
	admin, comment := s.stranger.Account("admin"), s.stranger.Reply(s.post, "A comment.")
	path := strings.TrimPrefix(comment["id"].(string), admin.URL)
	s.stranger.Send(s.Instance, "Create", comment)
	admin.Send(s.Instance, "Delete", comment["id"])
	assert.Len(t, s.replies(), 1, "its server still serves it")

	admin.Handle(path, answering(http.StatusGone))
	removal := admin.Send(s.Instance, "Delete", comment["id"])
	admin.Send(s.Instance, "Undo", removal)
	assert.Empty(t, s.replies())
	admin.Serve(path, comment)
	admin.Send(s.Instance, "Undo", removal)
	assert.Equal(t, []string{"A comment."}, s.replies())
}

func TestWhatLemmyAloneIsAnswered(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(`{"federation": {"approve_followers": true}}`))
	for _, asker := range []struct {
		agent, root string
		approves    bool
	}{{mastodonAgent, "Group", true}, {"Lemmy/0.19.20; +https://lemmy.example", "Application", false}} {
		assert.Equal(t, asker.root, rig.As[rig.JSON](s.stranger.Fetch(s.Instance, s.URL+"/", asker.agent))["type"])
		assert.Equal(t, asker.approves, rig.As[rig.JSON](s.stranger.Fetch(s.Instance, fediverse.Community(s.Instance), asker.agent))["manuallyApprovesFollowers"])
	}
}

func TestAPublicPostThatIsOnlyATitleIsKept(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(showReplies))
	post := s.stranger.Reply(s.post, "")
	post["type"], post["name"] = "Page", "Seen <here> too"
	s.stranger.Send(s.Instance, "Create", post)
	assert.Equal(t, []string{"Seen <here> too"}, s.replies())
}

func TestNamesAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	in, other := rig.Start(t, database.SQLite), rig.Start(t, database.SQLite)
	assert.Equal(t, in.Founder.Create("/subscriptions", rig.JSON{"actor": other.Addr}), in.Founder.Create("/subscriptions", rig.JSON{"actor": other.Addr + "/ap/actors/community"}))
	in.Founder.Post("/webhooks", rig.JSON{"endpoint": "127.0.0.1:1/hook"}).Expect(http.StatusCreated, `"endpoint":"https://127.0.0.1:1/hook"`)
	for _, name := range []string{"com", "*.org", ".social", "co.uk", "spam"} {
		in.Founder.Post("/peer-rules", rig.JSON{"domain": name}).Expect(http.StatusUnprocessableEntity, "would cover every server")
		in.Founder.Post("/proposals", rig.JSON{"kind": "set_peer_policy", "domain": name, "policy": "block"}).Expect(http.StatusUnprocessableEntity)
	}
	in.Founder.Create("/peer-rules", rig.JSON{"domain": "spam.example"})
}
