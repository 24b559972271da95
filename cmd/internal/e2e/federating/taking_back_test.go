package federating

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/delivery"
	"auditorium/federation/outbox"
	"auditorium/federation/subscriptions"
	"auditorium/governance/dissent"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

// contested is a finding with a report and a dissent that its founder can take back.
type contested struct {
	*rig.Instance
	published
	report, dissent string
}

func contest(in *rig.Instance) contested {
	c := contested{Instance: in, report: in.Founder.Report(rig.JSON{"title": "reportwords", "audience": "public", "shareable": true})}
	c.published = publish(in, rig.JSON{"reports": []string{c.report}})
	c.dissent = in.Founder.Create("/descriptions/"+c.description+"/dissents", rig.JSON{"text": "dissentwords", "shareable": true})
	in.Settle()
	return c
}

func (c contested) unshare(path string) {
	c.Founder.Patch(path, rig.JSON{"shareable": false}).Expect(http.StatusOK)
	c.Settle()
}

// apart runs an instance on a loopback address of its own, so that a block of it covers nothing else.
func apart(t *testing.T, dialect database.Dialect, count int) (instances []*rig.Instance) {
	w := &weather{t: t, calm: true}
	for range count {
		instances = append(instances, w.start(dialect, "Test Commons"))
	}
	return instances
}

func TestEveryIDThatIsSentCanBeFetchedOrIsGone(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	follower := fediverse.Start(t).Account("follower")
	follower.Follow(in)
	c := contest(in)
	ids := func() map[string]bool {
		sent, err := json.Marshal([]any{follower.Received(), fetch(in, publisherOf(in)), fetch(in, publisherOf(in)+"/outbox?page=first")})
		require.NoError(t, err)
		found := map[string]bool{}
		for _, id := range regexp.MustCompile(regexp.QuoteMeta(in.URL)+`/ap/[^"#]+`).FindAllString(string(sent), -1) {
			found[id] = !strings.HasSuffix(id, "/inbox") && !strings.HasSuffix(id, ".png")
		}
		return found
	}
	check := func(gone func(id string) bool) {
		for id, isDocument := range ids() {
			if !isDocument {
				continue
			}
			if answer := follower.Fetch(in, id, mastodonAgent); gone(id) || strings.Contains(id, "/ap/activities/") {
				assert.Equal(t, http.StatusNotFound, answer.Status, id)
			} else {
				assert.Equal(t, id, rig.As[rig.JSON](answer.Expect(http.StatusOK))["id"])
			}
		}
	}
	require.Greater(t, len(ids()), 15)
	check(func(string) bool { return false })
	fediverse.Fetch(in, c.post+"/activities/delete/1").Expect(http.StatusNotFound) // It would delete a post that stands.

	withdraw(in, c.finding)
	in.Settle()
	deletion := regexp.MustCompile(`/activities/(delete|wrapped_delete|undo_boost)/`)
	check(func(id string) bool { return strings.Contains(id, "/ap/posts/") && !deletion.MatchString(id) })
	follower.Fetch(in, c.post, "gotosocial/0.20.0").Expect(http.StatusGone)
}

func TestEveryServerKnownToHoldACopyIsToldAndItsAuthorSeesHowMany(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := contest(rig.Start(t, dialect))
		holders := map[string]*fediverse.Account{}
		for name, act := range map[string]func(*fediverse.Account){
			"replied": func(a *fediverse.Account) { a.Send(c.Instance, "Create", a.Reply(c.post, "Hello.")) },
			"boosted": func(a *fediverse.Account) { a.Send(c.Instance, "Announce", c.post) },
			"quoted":  func(a *fediverse.Account) { a.Send(c.Instance, "QuoteRequest", c.post) },
			"fetched": func(a *fediverse.Account) { a.Fetch(c.Instance, c.Site.URL("/findings/"+c.finding), mastodonAgent) },
			"erased":  func(a *fediverse.Account) { a.Follow(c.Instance); c.Settle(); a.Send(c.Instance, "Delete", a.IRI) },
			"away": func(a *fediverse.Account) {
				a.Fetch(c.Instance, c.post, "snac")
				a.Handle("/inbox", answering(http.StatusBadGateway))
			},
			"refuses": func(a *fediverse.Account) {
				a.Fetch(c.Instance, c.post, "snac")
				a.Handle("/inbox", answering(http.StatusForbidden))
			},
			"forged": func(a *fediverse.Account) { a.WithOtherKey().Fetch(c.Instance, c.post, "snac").Expect(http.StatusOK) },
		} {
			holders[name] = fediverse.Start(t).Account(name)
			act(holders[name])
		}
		c.unshare("/dissents/" + c.dissent)
		for _, name := range []string{"replied", "boosted", "quoted", "fetched", "erased"} {
			assert.Subset(t, shapes(holders[name].Received()), []string{"Delete Tombstone", "Update Note"}, name)
		}
		assert.Empty(t, holders["forged"].Received())

		c.unshare("/reports/" + c.report)
		all := rig.Items[outbox.Withdrawal](c.Founder.Get("/me/withdrawals"))
		require.Len(t, all, 2)
		assert.Equal(t, []any{models.ID(c.report), 5, 1, 1}, []any{all[0].Subject, all[0].Told, all[0].Waiting, all[0].Unreached})
		c.Founder.Page("/reports/"+c.report).Expect(http.StatusOK, "5 servers were told", "1 server has not been reached yet", "1 server could not be reached")
		c.Founder.Get("/notifications").Expect(http.StatusOK, models.WithdrawalsPath)
		c.Founder.Get("/status").Expect(http.StatusOK, "something for 1 server was refused")
		assert.Empty(t, rig.Items[outbox.Withdrawal](c.Member("bea").Get("/me/withdrawals")))

		c.Founder.Page(models.WithdrawalsPath).Expect(http.StatusOK, "A dissent", "A report")

		c.Advance(31 * 24 * time.Hour)
		c.Founder.Get("/me/withdrawals?subject="+c.report).Expect(http.StatusOK, `"told":5,"waiting":0,"unreached":2`)
		c.Advance(30 * 24 * time.Hour)
		assert.Empty(t, rig.Items[outbox.Withdrawal](c.Founder.Get("/me/withdrawals")))
	})
}

func answering(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

func TestABlockedServerIsSentOnlyRemovals(t *testing.T) {
	t.Parallel()
	instances := apart(t, database.SQLite, 2)
	in, reader, follower := instances[0], instances[1], fediverse.StartAt(t, "127.0.0.9").Account("follower")
	reader.Subscribe(in)
	follower.Follow(in)
	c := contest(in)
	before := len(follower.Received())
	rule := in.Founder.Create("/peer-rules", rig.JSON{"domain": reader.Site})
	in.Founder.Create("/peer-rules", rig.JSON{"domain": follower.URL})
	reader.Clock.Advance(48 * time.Hour) // So that it has to fetch our key again.

	in.Founder.Create("/descriptions/"+c.description+"/dissents", rig.JSON{"text": "newwords", "shareable": true})
	c.unshare("/reports/" + c.report)
	assert.NotContains(t, reader.Visitor().Get("/findings").Expect(http.StatusOK, "Guessing from a name").Text, "words")
	c.unshare("/dissents/" + c.dissent)
	assert.Equal(t, []string{"Delete Tombstone", "Announce Delete"}, shapes(follower.Received()[before:]))
	for _, peer := range rig.Items[delivery.PeerStatus](in.Founder.Get("/peers")) {
		assert.Equal(t, []any{delivery.Blocked, 0}, []any{peer.Health, peer.Backlog})
	}
	follower.Fetch(in, c.post, mastodonAgent).Expect(http.StatusForbidden)

	in.Founder.Delete("/peer-rules/" + rule).Expect(http.StatusNoContent)
	reader.Advance(subscriptions.CheckEvery)
	assert.NotContains(t, reader.Visitor().Get("/findings").Expect(http.StatusOK, "newwords").Text, "reportwords")
}

func TestNothingOfAnUnblockedOriginIsShownUntilItHasBeenReadAfresh(t *testing.T) {
	t.Parallel()
	instances := apart(t, database.SQLite, 2)
	in, reader := instances[0], instances[1]
	subscription := reader.Subscribe(in)
	c := contest(in)
	rule := reader.Founder.Create("/peer-rules", rig.JSON{"domain": in.Site})
	c.unshare("/reports/" + c.report)
	in.Stop()
	reader.Founder.Delete("/peer-rules/" + rule).Expect(http.StatusNoContent)
	reader.Settle()
	assert.Empty(t, received(reader))
	reader.Founder.Get("/subscriptions/"+subscription).Expect(http.StatusOK, `"rereading":true`)

	in.Restart()
	reader.Advance(time.Hour)
	assert.NotContains(t, reader.Visitor().Get("/findings").Expect(http.StatusOK, "dissentwords").Text, "reportwords")
}

func TestAPostWithInlinedWordsIsPostedAfreshAndKeepsItsIDForAuditoriums(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in, reader, follower := rig.Start(t, dialect), rig.Start(t, database.SQLite), newArchivist(t, "127.0.0.1")
		reader.Subscribe(in)
		follower.Follow(in)
		c := contest(in)
		require.NoError(t, in.DB.Write(t.Context(), func(tx *database.Tx) error {
			return tx.Exec("UPDATE posts SET inlined = TRUE WHERE dissent_id IS NULL").Error
		}))
		in.Founder.Create("/descriptions/"+c.description+"/dissents", rig.JSON{"text": "An addition.", "shareable": true})
		require.Equal(t, c.post, fediverse.PostOf(in, c.finding))
		held := awaitReceived(t, reader, 1)[0].ID

		c.unshare("/reports/" + c.report)
		fresh := fediverse.PostOf(in, c.finding)
		assert.NotContains(t, follower.shows(), c.post)
		for _, kept := range []string{fresh, "dissentwords", "An addition."} {
			assert.Equal(t, 1, strings.Count(follower.shows(), kept), kept)
		}
		follower.Fetch(in, c.post, mastodonAgent).Expect(http.StatusNotFound)
		for range 2 {
			require.Len(t, received(reader), 1)
			assert.Equal(t, []any{held, 0}, []any{received(reader)[0].ID, len(received(reader)[0].Reports)})
			in.Advance(25 * time.Hour)
			reader.Advance(25 * time.Hour)
		}
		row, err := database.One[models.Finding](reader.DB.Read(t.Context()).Where("id = ?", held))
		require.NoError(t, err)
		assert.Equal(t, c.post, row.RemoteIRI)

		c.unshare("/dissents/" + c.dissent)
		assert.Equal(t, fresh, fediverse.PostOf(in, c.finding), "once is enough")
		withdraw(in, c.finding)
		in.Settle()
		assert.Empty(t, received(reader))
	})
}

func TestAFindingThatIsHiddenAndRestoredIsTheSameOneToASubscriber(t *testing.T) {
	t.Parallel()
	s, desk := newScene(t, database.SQLite, rig.WithCharter(showReplies)), rig.Start(t, database.SQLite)
	desk.Subscribe(s.Instance)
	theirs := awaitReceived(t, desk, 1)[0]
	path := "/findings/" + string(theirs.ID)
	sent, taken := desk.Founder.Create(path+"/responses", rig.JSON{"kind": "acknowledged"}), desk.Founder.Create(path+"/take-up", rig.JSON{})
	for range 2 {
		act := moderate(s.Instance, models.ActHide, models.TargetFinding, models.ID(s.finding))
		settle(s.Instance, desk)
		require.Empty(t, received(desk))
		s.Founder.Post(models.ActPath(act)+"/lift", nil).Expect(http.StatusOK)
		settle(s.Instance, desk)
		require.Equal(t, theirs.ID, awaitReceived(t, desk, 1)[0].ID)
	}
	desk.Founder.Get(path+"/responses").Expect(http.StatusOK, sent)
	desk.Founder.Get(path+"/communities").Expect(http.StatusOK, taken)
}

// The job for an earlier change posts a dissent. That is taken back before the job for its own writing has run.
func TestWordsThatArePostedAheadOfTheirAnnouncementAreStillTakenBack(t *testing.T) {
	t.Parallel()
	in, ctx := rig.Start(t, database.SQLite), t.Context()
	shared, ada := publish(in, rig.JSON{}), in.Founder.Actor()
	in.Settle()
	in.Stop()
	idle := openAgain(t, in)
	standing := func() int {
		count, err := database.Count(idle.DB.Read(ctx).Table("posts").Where("dissent_id IS NOT NULL AND withdrawn_at IS NULL"))
		require.NoError(t, err)
		return count
	}
	written, err := idle.Dissent.Write(ctx, ada, models.ID(shared.description), dissent.Draft{Text: "Not so.", Shareable: true})
	require.NoError(t, err)
	require.NoError(t, idle.Fediverse.Outbox.Federate(ctx, models.FederateFinding{Finding: models.ID(shared.finding)}))
	require.Equal(t, 1, standing())
	require.NoError(t, idle.Dissent.Withdraw(ctx, ada, written.ID))

	in.Restart()
	in.Settle()
	assert.Zero(t, standing())
}

func TestANewFollowerIsSentTheLatestFindings(t *testing.T) {
	t.Parallel()
	c, server := contest(rig.Start(t, database.SQLite)), fediverse.Start(t)
	for _, name := range []string{"first", "second"} {
		server.Account(name).Follow(c.Instance)
		c.Settle()
	}
	assert.Equal(t, []string{"Accept Follow", "Announce", "Announce Create Note", "Accept Follow"}, shapes(server.Received()))
	assert.Equal(t, []any{c.post}, fetch(c.Instance, fetch(c.Instance, publisherOf(c.Instance))["featured"])["orderedItems"])
	assert.Contains(t, fmt.Sprint(fetch(c.Instance, publisherOf(c.Instance)+"/outbox")["orderedItems"]), "Guessing from a name")
}
