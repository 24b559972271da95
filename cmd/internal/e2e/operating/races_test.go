package operating

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/clock"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

// cluster is three processes on one PostgreSQL database.
type cluster struct {
	processes []*rig.Process
	people    []*rig.Client
	db        *database.DB
}

// call sends a member's nth request to one process or another. A deadlock would show as a 500.
func (c cluster) call(t *testing.T, who *rig.Client, n int, method, path string, body any) *rig.Response {
	response, err := rig.NewClient(t, "http://"+c.processes[n%len(c.processes)].Addr, who.Token).Try(method, "/api/v1"+path, body)
	if !assert.NoError(t, err) {
		return &rig.Response{}
	}
	assert.Less(t, response.Status, http.StatusInternalServerError, "%s %s: %s", method, path, response.Text)
	return response
}

func (c cluster) count(t *testing.T, table, condition string, values ...any) int {
	count, err := database.Count(c.db.Read(t.Context()).Table(table).Where(condition, values...))
	require.NoError(t, err)
	return count
}

func together(count int, act func(n int)) {
	var group sync.WaitGroup
	for n := range count {
		group.Go(func() { act(n) })
	}
	group.Wait()
}

const imageQuota = 40_000

func TestRacesBetweenThreeProcesses(t *testing.T) {
	t.Parallel()
	shared, model := dbtest.Location(t, database.Postgres), backendtest.New(t, backends.Ollama)
	var c cluster
	for range 3 {
		p := rig.NewProcess(t, shared)
		p.Env = []string{"AUDITORIUM_BACKENDS=" + backendtest.SettingsFile(t, model.Settings()), fmt.Sprint("AUDITORIUM_MEDIA_QUOTA=", imageQuota)}
		c.processes = append(c.processes, p)
		p.URL = c.processes[0].URL
	}
	c.people = c.processes[0].Found("Home", "bea", "cai", "dev", "eli", "fay")
	for _, p := range c.processes {
		p.Serve()
	}
	var err error
	c.db, err = database.Connect(shared, &clock.Clock{})
	require.NoError(t, err)
	defer c.db.Close()
	ada := c.people[0]

	t.Run("quotas hold", c.quotasHold)

	t.Run("a vote closes once, with every ballot that was acknowledged", c.aVoteClosesOnce)

	var reports []string
	for range 3 {
		reports = append(reports, ada.Report(rig.JSON{"audience": "public", "shareable": true}))
	}
	for range 2 { // Each comment touches both findings.
		rig.Publish(ada.Describe(rig.JSON{"reports": reports}), c.people...)
	}

	t.Run("a poller misses no change", func(t *testing.T) { c.aPollerMissesNothing(t, reports) })

	t.Run("no write outlives an erasure", func(t *testing.T) { c.noWriteOutlivesAnErasure(t, reports) })

	for _, output := range lists.Map(c.processes, (*rig.Process).Output) {
		assert.NotContains(t, strings.ToLower(output), "deadlock")
	}
}

func (c cluster) quotasHold(t *testing.T) {
	ada := c.people[0]
	rig.Pass(rig.JSON{"kind": "amend_charter", "charter": rig.JSON{"content": rig.JSON{"runs_per_day": 4}}}, c.people...)
	var answered, uploaded atomic.Int32
	photo := mediatest.PhonePhoto(t, 1)
	together(12, func(n int) {
		if c.call(t, ada, n, http.MethodPost, "/conversations", rig.JSON{"text": "Hello"}).Status == http.StatusCreated {
			answered.Add(1)
		}
		for range 10 {
			if c.call(t, ada, n, http.MethodPost, "/media", photo).Status == http.StatusCreated {
				uploaded.Add(1)
			}
		}
	})
	assert.EqualValues(t, 4, answered.Load())
	size, err := database.Column[int](c.db.Read(t.Context()).Table("images").Limit(1), "bytes")
	require.NoError(t, err)
	require.NotEmpty(t, size)
	assert.EqualValues(t, imageQuota/size[0], uploaded.Load())
}

func (c cluster) aVoteClosesOnce(t *testing.T) {
	ada := c.people[0]
	for range 8 {
		vote := ada.Create("/proposals", rig.JSON{"kind": "accept_description", "description": ada.Describe(rig.JSON{})})
		last := make([]models.Choice, len(c.people))
		together(len(c.people), func(n int) {
			for i, choice := range []models.Choice{models.ChoiceNo, models.ChoiceYes} {
				if c.call(t, c.people[n], n+i, http.MethodPut, "/proposals/"+vote+"/ballot", rig.JSON{"choice": choice}).Status == http.StatusOK {
					last[n] = choice
				}
			}
		})
		assert.NotEqual(t, models.ProposalOpen, ada.Proposal(vote).State)
		counted, err := database.Column[models.Choice](c.db.Read(t.Context()).Table("ballots").Where("proposal_id = ?", vote), "choice")
		require.NoError(t, err)
		assert.ElementsMatch(t, last, counted)
		assert.Equal(t, 1, c.count(t, "ledger_entries", "subject_id = ? AND kind = ?", vote, models.EntryProposalClosed))
	}
	c.processes[2].Run("ledger", "verify")
}

func (c cluster) aPollerMissesNothing(t *testing.T, reports []string) {
	ada := c.people[0]
	var writers sync.WaitGroup
	for n, member := range c.people[1:] {
		writers.Go(func() {
			for i := range 2 * len(reports) {
				report := "/reports/" + reports[(n+i)%len(reports)]
				c.call(t, member, n+i, http.MethodPost, report+"/comments", rig.JSON{"text": "Oh.", "kind": "surprise"})
				c.call(t, member, n+i+1, http.MethodPut, report+"/verification", rig.JSON{"clear": true, "understood": true})
			}
		})
	}
	defer writers.Wait()
	known, since, polls := map[models.ID]int{}, time.Unix(0, 0), 0
	rig.Eventually(t, "the poller to have every comment and verification", func() bool {
		polls++
		changes := c.call(t, ada, polls, http.MethodGet, "/findings?updated_since="+url.QueryEscape(since.Format(time.RFC3339Nano)), nil)
		for _, finding := range rig.Items[findings.Finding](changes) {
			known[finding.ID], since = 0, finding.UpdatedAt.Add(time.Microsecond)
			for _, report := range finding.Reports {
				known[finding.ID] += report.Comments.Surprise + report.Verifications.Total
			}
		}
		all := 3 * len(reports) * len(c.people[1:])
		return slices.Equal([]int{all, all}, slices.Collect(maps.Values(known)))
	})
}

func (c cluster) noWriteOutlivesAnErasure(t *testing.T, reports []string) {
	const words = "zqracingqz"
	fay := c.people[5]
	var saved atomic.Int32
	together(7, func(n int) {
		if n == 0 {
			rig.Eventually(t, "some writes", func() bool { return saved.Load() >= 12 })
			assert.Less(t, c.call(t, fay, n, http.MethodDelete, "/me?confirm=fay", nil).Status, http.StatusMultipleChoices)
			return
		}
		path := []string{"/moments", "/reports/" + reports[n%len(reports)] + "/comments"}[n%2]
		for i := 0; i < 200 && c.call(t, fay, n, http.MethodPost, path, rig.JSON{"text": words}).Status == http.StatusCreated; i++ {
			saved.Add(1)
		}
	})
	rig.Eventually(t, "the erasure to finish", func() bool { return len(dbtest.Traces(t, c.db, words)) == 0 })
}
