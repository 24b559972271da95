package federating

import (
	"encoding/json"
	"html"
	"io"
	"net/http"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/webhooks"
	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestADeskLearnsWhatBecameOfEachResponse(t *testing.T) {
	t.Parallel()
	instances := apart(t, database.SQLite, 2)
	s, desk := scene{Instance: instances[0], published: publish(instances[0], rig.JSON{})}, instances[1]
	desk.Subscribe(s.Instance)
	path := "/findings/" + string(awaitReceived(t, desk, 1)[0].ID)
	respond := func(said rig.JSON) { desk.Founder.Create(path+"/responses", said); settle(desk, s.Instance) }
	latest := func() models.ResponseProgress {
		settle(s.Instance, desk)
		all := rig.As[responses.Workroom](desk.Founder.Get(path + "/responses")).Progress
		return all[len(all)-1].State
	}
	rule := func(admit bool) string {
		held := rig.Items[responses.HeldResponse](s.Founder.Get("/responses/held"))
		require.Len(t, held, 1)
		s.Founder.Post("/responses/"+string(held[0].ID)+"/ruling", rig.JSON{"admit": admit}).Expect(http.StatusNoContent)
		return string(held[0].ID)
	}

	respond(rig.JSON{"kind": "declined", "text": "Not a bug."})
	assert.Equal(t, models.ResponseDelivered, latest())
	s.Founder.Page("/").Expect(http.StatusOK, "response is waiting")
	s.Founder.Page(models.HeldRepliesPath).Expect(http.StatusOK, "Not a bug.", "Admit it")
	rule(false)
	assert.Equal(t, models.ResponseDiscarded, latest())
	desk.Founder.Page(path).Expect(http.StatusOK, "discarded this")
	desk.Founder.Get("/notifications").Expect(http.StatusOK, "is not shown there")

	respond(rig.JSON{"kind": "acknowledged"})
	admitted := rule(true)
	assert.Equal(t, models.ResponseShown, latest())
	moderate(s.Instance, models.ActHide, models.TargetResponse, models.ID(admitted))
	assert.Equal(t, models.ResponseRemoved, latest())

	respond(rig.JSON{"kind": "fixed", "version": "claimedversion"})
	s.Founder.Create("/responses/"+rule(true)+"/retests", rig.JSON{"outcome": "still_happening"})
	assert.Equal(t, models.ResponseShown, latest())
	require.Equal(t, findings.StillHappening, s.shown().Status)
	desk.Founder.Get("/notifications").Expect(http.StatusOK, "there is a result")

	s.Founder.Create("/peer-rules", rig.JSON{"domain": desk.Site})
	assert.Equal(t, findings.StillHappening, s.shown().Status, "the members' verdict stays")
	assert.NotContains(t, s.Visitor().Get("/findings/"+s.finding).Text, "claimedversion")
	respond(rig.JSON{"kind": "investigating"})
	assert.Equal(t, models.ResponseRefused, latest())
}

// hook is a webhook's endpoint, on an address of its own.
type hook struct {
	url    string
	mu     sync.Mutex
	bodies []string
}

func newHook(t *testing.T, owner *rig.Client, filter rig.JSON) (h *hook, id string) {
	h = &hook{}
	h.url = fediverse.ServeAt(t, "127.0.0.9", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		h.mu.Lock()
		defer h.mu.Unlock()
		h.bodies = append(h.bodies, string(body))
	}))
	return h, owner.Create("/webhooks", rig.JSON{"endpoint": h.url + "/secretpath", "filter": filter})
}

// expectOnlyRemoval takes the calls so far, which must be one that says no more than to delete a finding that stands.
func (h *hook) expectOnlyRemoval(t *testing.T, c contested) {
	t.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	require.Len(t, h.bodies, 1)
	var call rig.JSON
	require.NoError(t, json.Unmarshal([]byte(h.bodies[0]), &call))
	assert.Equal(t, "finding.withdrawn", call["type"])
	assert.Equal(t, rig.JSON{"id": c.finding, "url": c.URL + "/findings/" + c.finding, "left_filter": true}, call["data"])
}

func TestWebhooksObeyBlocksAndModerators(t *testing.T) {
	t.Parallel()
	c := contest(rig.Start(t, database.SQLite))
	guest := c.Practitioner("guest")
	h, id := newHook(t, guest, rig.JSON{})
	c.Founder.Create("/peer-rules", rig.JSON{"domain": h.url})
	guest.Post("/webhooks", rig.JSON{"endpoint": h.url}).Expect(http.StatusUnprocessableEntity, "blocked")
	guest.Post("/webhooks/"+id+"/test", nil).Expect(http.StatusOK, "webhook.problem.blocked")
	publish(c.Instance, rig.JSON{})
	c.unshare("/reports/" + c.report)
	h.expectOnlyRemoval(t, c)

	guest.Get("/peers/webhooks").Expect(http.StatusForbidden)
	guest.Delete("/peers/webhooks/" + id).Expect(http.StatusForbidden)
	seen := rig.Items[webhooks.Overview](c.Founder.Get("/peers/webhooks"))[0]
	assert.Equal(t, []any{h.url, "guest", true}, []any{seen.Server, seen.Owner, seen.Blocked})
	c.Founder.Delete("/peers/webhooks/" + id).Expect(http.StatusNoContent)
	guest.Get("/webhooks/" + id).Expect(http.StatusNotFound)
	guest.Get("/notifications").Expect(http.StatusOK, "ended one of your webhooks")
	expectOnLedger(t, c.Instance, models.EntryWebhookEnded)
}

func TestAWithdrawalThatTakesAFindingOutOfAFilterIsHeard(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		c := contested{Instance: in, report: in.Founder.Report(rig.JSON{"system": "GPT-4o at my clinic", "harm_tags": []string{"stereotyping"}, "audience": "public", "shareable": true})}
		c.published = publish(in, rig.JSON{"reports": []string{c.report}})
		poll := func(filter string, since time.Time) []findings.Finding {
			return rig.Items[findings.Finding](in.Visitor().Get("/findings?" + filter + "&updated_since=" + since.UTC().Format(time.RFC3339Nano)))
		}
		seen := poll("tag=stereotyping", time.Unix(0, 0))[0]
		assert.Empty(t, poll("tag=erasure", seen.UpdatedAt))
		h, _ := newHook(t, in.Founder, rig.JSON{"tag": "stereotyping"})

		c.unshare("/reports/" + c.report)
		h.expectOnlyRemoval(t, c)
		heard := poll("tag=stereotyping", seen.UpdatedAt)[0]
		assert.Equal(t, []any{seen.ID, true, true, ""}, []any{heard.ID, heard.Withdrawn, heard.LeftFilter, heard.Title})
		in.Visitor().Page(models.AtomPath+"?tag=stereotyping").Expect(http.StatusOK, "deleted-entry")

		kept := poll("system=chatgpt", seen.UpdatedAt)[0]
		assert.Equal(t, []any{false, "ChatGPT"}, []any{kept.Withdrawn, kept.Systems[0].Name}, "it keeps its system, and not the member's name for that")
		in.Visitor().Page("/systems/chatgpt").Expect(http.StatusOK, kept.Title)
	})
}

func TestADesksExportsHoldOnlyWhatItShows(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	publish(in, rig.JSON{"title": "Seen before"})
	in.Founder.Page(models.DeskPath).Expect(http.StatusOK)
	publish(in, rig.JSON{"title": "Just arrived"})
	link := regexp.MustCompile(`/findings/export\?format=csv[^"]*`).FindString(in.Founder.Page(models.DeskPath + "?new=true").Text)
	assert.NotContains(t, in.Founder.Get(html.UnescapeString(link)).Expect(http.StatusOK, "Just arrived").Text, "Seen before")
}
