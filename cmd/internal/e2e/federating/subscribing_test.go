package federating

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/subscriptions"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func handleOf(in *rig.Instance) string { return "@commons@" + in.Addr }

// settle waits until neither instance has anything left to do for the other.
func settle(instances ...*rig.Instance) {
	for range 2 {
		for _, in := range instances {
			in.Settle()
		}
	}
}

func TestASubscriberHoldsWhatTheOriginShows(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		a, b := rig.Start(t, dialect), rig.Start(t, dialect, rig.Named("Neighbours", "neighbours"))
		report := a.Founder.Report(rig.JSON{
			"audience": "public", "shareable": true, "harm_tags": []string{"stereotyping"},
			"evidence": []rig.JSON{{"kind": "conversation", "turns": []rig.JSON{{"role": "assistant", "text": "Note: 豆腐 <b>&", "flagged": true}}}},
		})
		before := publish(a, rig.JSON{"title": "ChatGPT: assumes my diet <b>&", "reports": []string{report}})
		same := func() {
			t.Helper()
			settle(a, b)
			origin := rig.As[findings.Finding](a.Visitor().Get("/findings/" + before.finding))
			copied := awaitReceived(t, b, 1)[0]
			assert.Equal(t, origin.Content, copied.Content)
			assert.Equal(t, findings.Origin{Name: "Test Commons", Handle: handleOf(a), URL: origin.URL}, copied.Origin)
		}

		subscription := b.Founder.Create("/subscriptions", rig.JSON{"actor": handleOf(a)})
		settle(b, a)
		same()
		b.Founder.Get("/subscriptions/"+subscription).Expect(http.StatusOK, `"state":"active"`, `"findings":1`)
		assert.Equal(t, subscription, b.Founder.Create("/subscriptions", rig.JSON{"actor": a.URL}), "its home page names the same community")

		a.Founder.Create("/descriptions/"+before.description+"/dissents", rig.JSON{"text": "لا أوافق", "shareable": true})
		same()
		assert.Len(t, received(b)[0].Dissents, 1)

		after := publish(a, rig.JSON{})
		awaitReceived(t, b, 2)
		withdraw(a, after.finding)
		same()

		b.Founder.Delete("/subscriptions/" + subscription).Expect(http.StatusNoContent)
		settle(b, a)
		assert.Empty(t, scene{Instance: a}.followers())
		publish(a, rig.JSON{})
		a.Founder.Patch("/reports/"+report, rig.JSON{"shareable": false}).Expect(http.StatusOK)
		same()
		assert.Empty(t, received(b)[0].Reports, "withdrawn consent reaches those who have left")
	})
}

func TestSubscribingSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	in, server := rig.Start(t, database.SQLite), fediverse.Start(t)
	server.Handle("/busy", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	for name, advice := range map[string]string{
		"just words": "@name@example.org", handleOf(in): "That is this community", server.URL + "/busy": "did not answer",
		"@nobody@" + strings.TrimPrefix(server.URL, "http://"): "no community by that name",
	} {
		in.Founder.Post("/subscriptions", rig.JSON{"actor": name}).Expect(http.StatusUnprocessableEntity, advice)
	}
	in.Visitor().Post("/subscriptions", rig.JSON{"actor": server.URL}).Expect(http.StatusUnauthorized)
	assert.Empty(t, rig.Items[subscriptions.Subscription](in.Founder.Get("/subscriptions")))
}

func TestTheBackCatalogueIsReadPastItsFirstPage(t *testing.T) {
	t.Parallel()
	a, b := rig.Start(t, database.SQLite), rig.Start(t, database.SQLite)
	const count = models.MaxPageSize + 1
	for n := range count {
		rig.Publish(a.Founder.Describe(rig.JSON{"title": fmt.Sprint("Finding ", n)}), a.Founder)
	}
	a.Settle()
	subscription := b.Subscribe(a)
	b.Settle()
	assert.Equal(t, count, rig.As[subscriptions.Subscription](b.Founder.Get("/subscriptions/"+subscription)).Findings)
}

func TestAnInstanceThatNobodyCanReachPolls(t *testing.T) {
	t.Parallel()
	a, nowhere := rig.Start(t, database.SQLite), fediverse.Start(t)
	laptop := rig.Start(t, database.SQLite, func(s *rig.Setup) { s.Site = models.Site(nowhere.URL) })
	first := publish(a, rig.JSON{})
	subscription := laptop.Founder.Create("/subscriptions", rig.JSON{"actor": handleOf(a)})
	awaitReceived(t, laptop, 1)

	withdraw(a, first.finding)
	publish(a, rig.JSON{"title": "Later"})
	laptop.Advance(subscriptions.PollEvery)
	require.Len(t, received(laptop), 1)
	assert.Equal(t, "Later", received(laptop)[0].Title)
	laptop.Founder.Get("/subscriptions/"+subscription).Expect(http.StatusOK, `"state":"pending"`)

	laptop.Founder.Delete("/subscriptions/" + subscription).Expect(http.StatusNoContent)
	withdraw(a, string(rig.Items[findings.Finding](a.Visitor().Get("/findings"))[0].ID))
	publish(a, rig.JSON{"title": "After they stopped"})
	laptop.Advance(subscriptions.CheckEvery)
	assert.Empty(t, received(laptop), "what is withdrawn still goes, and nothing new comes")
}

func TestAWithdrawalArrivesHoweverManyTagsAFindingInherits(t *testing.T) {
	t.Parallel()
	a, b := rig.Start(t, database.SQLite), rig.Start(t, database.SQLite, rig.Named("Neighbours", "neighbours"))
	var reports []string
	for report := range 3 {
		var tags []string
		for tag := range 16 {
			tags = append(tags, fmt.Sprint("tag ", report, tag))
		}
		reports = append(reports, a.Founder.Report(rig.JSON{"audience": "public", "shareable": true, "harm_tags": tags}))
	}
	publish(a, rig.JSON{"reports": reports})
	b.Subscribe(a)
	settle(a, b)
	assert.Len(t, awaitReceived(t, b, 1)[0].Reports, 3)
	a.Founder.Delete("/reports/" + reports[0]).Expect(http.StatusNoContent)
	settle(a, b)
	assert.Len(t, received(b)[0].Reports, 2)
}
