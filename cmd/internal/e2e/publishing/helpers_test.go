package publishing

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

// published is a finding with one report, in an instance whose founder is its only voter.
type published struct{ report, finding string }

func publish(in *rig.Instance, title string, report rig.JSON) published {
	report["audience"], report["shareable"] = "public", true
	id := in.Founder.Report(report)
	return published{id, rig.Publish(in.Founder.Describe(rig.JSON{"title": title, "text": "About " + title, "reports": []string{id}}), in.Founder)}
}

func withdraw(in *rig.Instance, finding string) {
	rig.Pass(rig.JSON{"kind": "withdraw_finding", "finding": finding}, in.Founder)
}

// startDesk runs an AI team's own instance, which follows the community.
func startDesk(t *testing.T, community *rig.Instance) *rig.Instance {
	team := rig.Start(t, database.SQLite, rig.Named("AI Team", "team"), func(s *rig.Setup) { s.Founding.Preset = charter.Desk })
	team.Subscribe(community)
	return team
}

// exchange is evidence of a prompt and a flagged reply.
func exchange(prompt, reply string) rig.JSON {
	return rig.JSON{"kind": "conversation", "turns": []models.Turn{
		{Role: models.SpeakerUser, Text: prompt}, {Role: models.SpeakerAssistant, Text: reply, Flagged: true},
	}}
}

// receive stores findings as federation does once it has authenticated them.
func receive(t testing.TB, in *rig.Instance, arrivals ...findings.Arrival) {
	t.Helper()
	require.NoError(t, in.DB.Write(t.Context(), func(tx *database.Tx) error {
		for _, arrival := range arrivals {
			if _, err := in.Findings.Receive(tx, arrival); err != nil {
				return err
			}
		}
		return nil
	}))
}

func arrival(name string, content findings.Content) findings.Arrival {
	address := "https://elsewhere.example/findings/" + name
	return findings.Arrival{
		IRI: address, Actor: "https://elsewhere.example/community", Content: content,
		Origin: findings.Origin{Name: "Elsewhere", Handle: "@all@elsewhere.example", URL: address},
	}
}

// receiver is a practitioner's server, which keeps the calls that it gets.
type receiver struct {
	URL    string
	status atomic.Int32

	mutex sync.Mutex
	got   []received
}

type received struct {
	header http.Header
	body   []byte
}

func newReceiver(t *testing.T) *receiver {
	r := &receiver{}
	r.status.Store(http.StatusOK)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body) // A short body fails its signature.
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.got = append(r.got, received{request.Header, body})
		w.WriteHeader(int(r.status.Load()))
	}))
	t.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

func (r *receiver) calls() []received {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Clone(r.got)
}
