package workbench

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/workbench"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
)

func states(run workbench.Run) []models.OutputState {
	return lists.Map(run.Cells[0].Outputs, func(o workbench.Output) models.OutputState { return o.State })
}

func TestTheQueueIsFairAndAnyProcessCanFollowOrCancelIt(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		b := start(t, dialect)
		ada, bo := b.Founder, b.Member("bo")
		other := b.Instance
		if dialect == database.Postgres {
			other = b.Twin()
		}
		release := make(chan struct{})
		b.chat.Always(backendtest.Answer{Hold: release})

		large := ada.Create("/runs", plan(chatBackend, 4, "large"))
		small := bo.At(other).Create("/runs", plan(chatBackend, 1, "small"))
		release <- struct{}{}
		release <- struct{}{}
		awaitRequests(t, b.chat, 3)
		assert.Equal(t, []string{"large", "small", "large"}, prompts(b.chat))
		assert.Equal(t, []models.OutputState{"done"}, states(bo.FinishedRun(small)))
		ada.At(other).Page("/runs/"+large).Expect(http.StatusOK, "1 of 4 outputs are ready")

		cancelled := rig.As[workbench.Run](ada.At(other).Post("/runs/"+large+"/cancel", nil))
		b.Settle() // The call is still held, so its job can end only by hanging up.
		assert.Equal(t, []models.OutputState{"done", "cancelled", "cancelled", "cancelled"}, states(cancelled))
		assert.Equal(t, states(cancelled), states(ada.FinishedRun(large)))
		assert.Len(t, b.chat.Requests(), 3)

		// A pause lets the call under way finish, and holds the rest.
		waiting := bo.Create("/runs", plan(chatBackend, 2, "waiting"))
		awaitRequests(t, b.chat, 4)
		bo.Patch("/backends/"+chatBackend, rig.JSON{"paused": true}).Expect(http.StatusForbidden)
		ada.At(other).Submit("/backends", "/backends/"+chatBackend, url.Values{"paused": {"true"}}).Expect(http.StatusSeeOther)
		close(release)
		b.Settle()
		bo.Page("/runs/"+waiting).Expect(http.StatusOK, "1 of 2 outputs are ready", "keeps its place")
		bo.Post("/runs", plan(chatBackend, 1, "more")).Expect(http.StatusConflict, "has paused House chat")
		ada.Patch("/backends/"+chatBackend, rig.JSON{"paused": false}).Expect(http.StatusOK)
		b.Advance(0)
		assert.Equal(t, []models.OutputState{"done", "done"}, states(bo.FinishedRun(waiting)))
	})
}

func TestTheQuotaAndTheCapStopModelsButNotBringing(t *testing.T) {
	b := start(t, database.SQLite, rig.WithCharter(`{"content": {"runs_per_day": 1}}`))
	settings, err := os.ReadFile(b.BackendsFile)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(b.BackendsFile, append([]byte("daily_cap = 3\n"), settings...), 0o600))
	ada, bo := b.Founder, b.Member("bo")

	finish(ada, plan(chatBackend, 2, "first"))
	refused := ada.Post("/runs", plan(chatBackend, 1, "second")).Expect(http.StatusTooManyRequests, "one model run a day")
	assert.NotEmpty(t, refused.Header.Get("Retry-After"))
	bo.Post("/runs", plan(chatBackend, 2, "too many")).Expect(http.StatusTooManyRequests, "cap of 3 outputs")
	assert.Empty(t, rig.Items[workbench.Run](bo.Get("/runs")))
	ada.Create("/runs", rig.JSON{"prompts": []string{"elsewhere"}})
	b.Advance(24 * time.Hour)
	finish(ada, plan(chatBackend, 3, "tomorrow"))
}

func TestAClassBehindOneAddressJoinsAndRunsAtOnce(t *testing.T) {
	const size, atOnce, samples = 45, 4, 2
	painter := backendtest.New(t, backends.OpenAIImages)
	settings := painter.Settings()
	settings.Concurrency = atOnce
	in := rig.Start(t, database.SQLite, rig.WithBackends(t, settings), func(s *rig.Setup) { s.RateLimit = true })
	link := members.JoinPath(rig.As[members.Invitation](in.Founder.Post("/invitations", rig.JSON{"uses": size})).Code)
	release := make(chan struct{})
	painter.Always(backendtest.Answer{Hold: release})

	var class [size]*rig.Client
	var runs [size]string
	together := func(step string, do func(t *testing.T, i int)) {
		var all sync.WaitGroup
		for i := range size {
			all.Go(func() { t.Run(step, func(t *testing.T) { do(t, i) }) })
		}
		all.Wait()
		require.False(t, t.Failed())
	}
	together("join and start", func(t *testing.T, i int) {
		handle := fmt.Sprintf("student%d", i)
		class[i] = rig.NewClient(t, in.URL, "")
		class[i].Submit(link, link, url.Values{"handle": {handle}, "password": {rig.Password}}).Expect(http.StatusOK)
		runs[i] = class[i].Submit("/workbench", "/runs", url.Values{
			"layout": {"single"}, "prompts[0]": {handle}, "systems[0].backend": {string(backends.OpenAIImages)}, "samples": {fmt.Sprint(samples)},
		}).Expect(http.StatusSeeOther).Header.Get("Location")
		for range 5 {
			class[i].Page(runs[i]).Expect(http.StatusOK, "0 of 2 outputs are ready")
		}
	})
	close(release)
	in.Settle()
	thumbnail := regexp.MustCompile(`/media/\w+/thumbnail`)
	together("look", func(t *testing.T, i int) {
		student := class[i].In(t)
		images := slices.Compact(slices.Sorted(slices.Values(thumbnail.FindAllString(student.Page(runs[i]).Expect(http.StatusOK).Text, -1))))
		require.Len(t, images, samples)
		for _, image := range images {
			student.Page(image).Expect(http.StatusOK)
		}
	})

	// Before the class had all arrived, the earliest could take the free places twice. After that, all had one turn
	// before anyone had a second. The record is used, since calls that start together can reach the service in any order.
	served, err := database.Column[models.ID](in.DB.Read(t.Context()).Model(&models.Output{}).Order("started_at"), "owner_id")
	require.NoError(t, err)
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(served[:size+atOnce/samples]))), size)
	assert.Len(t, painter.Requests(), size*samples)
}
