package operating

import (
	"bytes"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/media/mediatest"
	"auditorium/internal/memory"
	"auditorium/models"
)

func TestHeavyWorkIsToldToComeBackWhileSmallWorkGoesOn(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, long := in.Founder, strings.Repeat("word ", 40_000)
	var reports []string
	for range 6 {
		reports = append(reports, ada.Report(rig.JSON{
			"audience": "public", "shareable": true, "observation": long[:models.MaxText], "harm": long[:models.MaxText], "fix": long[:models.MaxText],
			"context": long[:models.MaxText], "evidence": []rig.JSON{{"kind": "conversation", "turns": []rig.JSON{{"role": "assistant", "text": long}}}},
		}))
	}
	finding := rig.Publish(ada.Describe(rig.JSON{"reports": reports, "title": "Long"}), ada)
	rig.Publish(ada.Describe(rig.JSON{"reports": reports, "title": "As long"}), ada)
	in.Settle()
	other, end := in.Memory.ForRequest(models.WithActor(t.Context(), ada.Actor()))
	require.NoError(t, memory.Hold(other, memory.Total))

	picture := mediatest.PNG(t, mediatest.Quadrants(8, 8))
	browser := in.Member("bea")
	var all sync.WaitGroup
	for name, ask := range map[string]func() *rig.Response{
		"JSON":   func() *rig.Response { return ada.Post("/drafts", rig.JSON{"pasted": long}) },
		"image":  func() *rig.Response { return ada.Post("/media", picture) },
		"export": func() *rig.Response { return ada.Get("/me/export") },
		"form": func() *rig.Response {
			return browser.Submit("/reports/new", "/reports/new", url.Values{"pasted": {long}})
		},
		"finding":   func() *rig.Response { return in.Visitor().Get("/findings/" + finding) },
		"Atom feed": func() *rig.Response { return ada.Do(in.Visitor().Request(http.MethodGet, models.AtomPath, nil)) },
		"JSON feed": func() *rig.Response { return ada.Do(in.Visitor().Request(http.MethodGet, models.JSONFeedPath, nil)) },
		"post": func() *rig.Response {
			request := in.Visitor().Request(http.MethodGet, "/findings/"+finding, nil)
			request.Header.Set("Accept", vocab.ContentType)
			return ada.Do(request)
		},
		"gateway": func() *rig.Response {
			return ada.Do(ada.Request(http.MethodPost, models.GatewayPath+"/chat/completions", strings.NewReader(long)))
		},
		"inbox": func() *rig.Response {
			return ada.Do(in.Visitor().Request(http.MethodPost, "/ap/inbox", strings.NewReader(long)))
		},
	} {
		all.Go(func() {
			answer := ask()
			assert.Equal(t, http.StatusServiceUnavailable, answer.Status, name)
			assert.Equal(t, "5", answer.Header.Get("Retry-After"), name)
			if name != "post" {
				assert.Contains(t, answer.Text, "busy with other large work", name)
			}
		})
	}
	ada.Report(nil)
	all.Wait()
	end()
	ada.Create("/drafts", rig.JSON{"title": "", "system": "", "observation": "", "pasted": long})

	// A body that finds no room as it arrives is answered, and not just cut off.
	other, end = in.Memory.ForRequest(models.WithActor(t.Context(), ada.Actor()))
	_, _, err := memory.ReadFile(other, bytes.NewReader(make([]byte, 64<<20)))
	require.NoError(t, err)
	ada.Post("/media", make([]byte, 20<<20)).Expect(http.StatusServiceUnavailable)
	end()
	rig.Eventually(t, "all memory to be given back", func() bool { return in.Memory.Used() == 0 })
}
