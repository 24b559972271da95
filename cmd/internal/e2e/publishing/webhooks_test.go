package publishing

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/exports"
	"auditorium/federation/webhooks"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
)

func TestWebhooksAreSignedFilteredRetriedAndLogged(t *testing.T) {
	in, server := rig.Start(t, database.SQLite), newReceiver(t)
	guest := in.Practitioner("guest")
	hook := rig.As[webhooks.Webhook](guest.Post("/webhooks", rig.JSON{"endpoint": server.URL, "filter": rig.JSON{"system": "claude"}}))
	path := "/webhooks/" + string(hook.ID)
	verifier, err := standard.NewWebhook(hook.Secret)
	require.NoError(t, err)
	heard := func() []string {
		in.Settle()
		return lists.Map(server.calls(), func(call received) string {
			require.NoError(t, verifier.Verify(call.body, call.header))
			require.Error(t, verifier.Verify(append(call.body, ' '), call.header))
			var message webhooks.Message
			require.NoError(t, json.Unmarshal(call.body, &message))
			return message.Type
		})
	}

	guest.Post(path+"/test", nil).Expect(http.StatusOK, `"state":"delivered"`)
	publish(in, "Not theirs", rig.JSON{"system": "Gemini"})
	theirs := publish(in, "Theirs", rig.JSON{"system": "Claude 3"})
	require.Equal(t, []string{"webhook.test", "finding.published"}, heard())

	server.status.Store(http.StatusServiceUnavailable)
	in.Founder.Patch("/reports/"+theirs.report, rig.JSON{"shareable": false}).Expect(http.StatusOK)
	require.Equal(t, []string{"finding.updated"}, heard()[2:], "it no longer passes the filter, and they must still be told")
	server.status.Store(http.StatusNoContent)
	in.Advance(time.Minute)
	require.Len(t, heard(), 4)
	assert.Equal(t, server.calls()[2].header.Get("Webhook-Id"), server.calls()[3].header.Get("Webhook-Id"))
	latest := rig.Items[webhooks.Call](guest.Get(path + "/calls"))[0]
	assert.Equal(t, []any{models.CallDelivered, 2, http.StatusNoContent}, []any{latest.State, latest.Attempts, latest.Status})

	server.status.Store(http.StatusGone)
	withdraw(in, theirs.finding)
	require.Equal(t, []string{"finding.withdrawn"}, heard()[4:])
	guest.Get(path).Expect(http.StatusOK, `"paused":true`)
	publish(in, "While paused", rig.JSON{"system": "Claude"})
	require.Len(t, heard(), 5)
	guest.Submit(path, path+"/test", nil).Expect(http.StatusConflict, "The test failed. Your server answered 410.")
	server.status.Store(http.StatusOK)
	guest.Post(path+"/test", nil).Expect(http.StatusOK)
	guest.Get(path).Expect(http.StatusOK, `"paused":false`)

	receive(t, in, arrival("one", findings.Content{Title: "From afar", Standing: models.StandingMinority, Systems: systems("Claude")}))
	require.Equal(t, []string{"finding.published"}, heard()[7:], "a desk hears of what it receives")

	in.Founder.Get(path).Expect(http.StatusNotFound)
	in.Founder.Post(path+"/test", nil).Expect(http.StatusNotFound)
	in.Visitor().Post("/webhooks", rig.JSON{"endpoint": server.URL}).Expect(http.StatusUnauthorized)
	guest.Post("/webhooks", rig.JSON{"endpoint": "not an address"}).Expect(http.StatusUnprocessableEntity, "endpoint")
	guest.Delete(path).Expect(http.StatusNoContent)
	assert.Empty(t, rig.Items[webhooks.Webhook](guest.Get("/webhooks")))
}

func TestWithdrawnConsentLeavesEveryFeedExportAndLaterWebhook(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		const words = "zqpainfulqz"
		in, server := rig.Start(t, dialect), newReceiver(t)
		server.status.Store(http.StatusServiceUnavailable)
		in.Founder.Create("/webhooks", rig.JSON{"endpoint": server.URL})
		p := publish(in, "A finding", rig.JSON{
			"title": words, "system": words, "observation": words, "fix": words, "harm_tags": []string{words}, "evidence": []rig.JSON{exchange(words, words)},
		})
		in.Settle()
		paths := []string{
			"/findings.atom", "/findings.json", "/findings/" + p.finding, "/desk", "/systems",
			"/api/v1/findings?updated_since=2000-01-01", "/api/v1/desk",
		}
		for _, format := range exports.Formats() {
			paths = append(paths, "/api/v1/findings/export?format="+string(format), "/api/v1/findings/"+p.finding+"/export?format="+string(format))
		}
		// The twin is another process, with an index of its own.
		readers := []*rig.Client{in.Visitor(), in.Visitor().At(in.Twin())}
		for _, path := range paths {
			for _, reader := range readers {
				reader.Page(path).Expect(http.StatusOK, words)
			}
		}
		require.Contains(t, string(server.calls()[0].body), words)

		in.Founder.Patch("/reports/"+p.report, rig.JSON{"shareable": false}).Expect(http.StatusOK)
		before := len(server.calls())
		for _, path := range paths {
			for _, reader := range readers {
				assert.NotContains(t, reader.Page(path).Expect(http.StatusOK).Text, words, path)
			}
		}
		in.Settle()
		server.status.Store(http.StatusOK)
		in.Advance(10 * time.Minute)
		later := server.calls()[before:]
		require.GreaterOrEqual(t, len(later), 2, "the first call's retry, and the update")
		for _, call := range later {
			assert.NotContains(t, string(call.body), words)
		}
	})
}
