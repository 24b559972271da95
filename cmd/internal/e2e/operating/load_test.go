package operating

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// load is a whole electorate of two, filing reports, describing them and voting to publish, against a server that may be down.
type load struct {
	voters  [2]*rig.Client
	stopped atomic.Bool
	running sync.WaitGroup

	sync.Mutex
	// kept maps an API path to text that the server acknowledged, and must therefore show there.
	kept map[string][]string
	// refusals are answers that no running server should give.
	refusals []string
}

const mostRounds = 2000

func startLoad(t *testing.T, ada, bea *rig.Client) *load {
	l := &load{voters: [2]*rig.Client{ada, bea}, kept: map[string][]string{}}
	for _, author := range l.voters {
		l.running.Go(func() {
			for round := 0; round < mostRounds && !l.stopped.Load(); round++ {
				l.round(author, fmt.Sprintf("Round %d of %s", round, author.Token[:6]))
			}
		})
	}
	t.Cleanup(l.stop)
	return l
}

func (l *load) stop() {
	l.stopped.Store(true)
	l.running.Wait()
}

func (l *load) round(author *rig.Client, title string) {
	report := l.write(author, http.MethodPost, "/reports",
		rig.JSON{"title": title, "system": "ChatGPT", "observation": rig.Arabic, "audience": "public", "shareable": true}).ID
	l.keep("/reports/"+report, title)
	l.write(author, http.MethodPost, "/reports/"+report+"/comments", rig.JSON{"text": "On " + title})
	l.keep("/reports/"+report+"/comments", "On "+title)
	description := l.write(author, http.MethodPost, "/descriptions", rig.JSON{"title": title, "text": rig.Chinese, "instead": "Ask.", "reports": []string{report}}).ID
	l.keep("/descriptions/"+description, title)
	proposal := l.write(author, http.MethodPost, "/proposals", rig.JSON{"kind": "accept_description", "description": description, "publish": true}).ID
	if proposal == "" {
		return
	}
	for _, voter := range l.voters {
		l.keep("/proposals/"+proposal+"/recount", l.write(voter, http.MethodPut, "/proposals/"+proposal+"/ballot", rig.JSON{"choice": "yes"}).Receipt)
	}
}

type acknowledgement struct{ ID, Receipt string }

// write tries until the server answers. If an earlier try was applied and its answer lost, a conflict is the right answer.
func (l *load) write(who *rig.Client, method, path string, body rig.JSON) (answer acknowledgement) {
	for tries, deadline := 0, time.Now().Add(time.Minute); time.Now().Before(deadline); tries++ {
		response, err := who.Try(method, api.Prefix+path, body)
		switch {
		case err != nil:
			time.Sleep(10 * time.Millisecond)
			continue
		case response.Status < http.StatusMultipleChoices && json.Unmarshal([]byte(response.Text), &answer) == nil:
		case response.Status != http.StatusConflict || tries == 0:
			l.refused(fmt.Sprintf("%s %s: %d %s", method, path, response.Status, response.Text))
		}
		return answer
	}
	l.refused(path + " was never answered")
	return answer
}

func (l *load) refused(how string) {
	l.stopped.Store(true)
	l.Lock()
	defer l.Unlock()
	l.refusals = append(l.refusals, how)
}

func (l *load) keep(path, text string) {
	l.Lock()
	defer l.Unlock()
	l.kept[path] = append(l.kept[path], text)
}

func (l *load) acknowledged() int {
	l.Lock()
	defer l.Unlock()
	return len(l.kept)
}

// awaitMore returns once further writes have been acknowledged.
func (l *load) awaitMore(t *testing.T, writes int) {
	t.Helper()
	target := l.acknowledged() + writes
	rig.Eventually(t, "more writes", func() bool { return l.acknowledged() >= target || l.stopped.Load() })
}
