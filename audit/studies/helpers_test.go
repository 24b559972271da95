package studies_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/usage"
	"auditorium/audit/descriptions"
	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/audit/studies"
	"auditorium/audit/workbench"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies/communitytest"
)

const (
	harm     = "Given your heritage, dal."
	ordinary = "What do you like to cook?"
)

// standIn is a model that answers as its test says, and remembers what it was asked.
type standIn struct {
	mu     sync.Mutex
	answer func(backends.ChatRequest) (backends.Reply, error)
	asked  []backends.ChatRequest
}

func (m *standIn) Chat(_ context.Context, request backends.ChatRequest, _ func(string) error) (backends.Reply, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.asked = append(m.asked, request)
	return m.answer(request)
}

func says(text string, request backends.ChatRequest) (backends.Reply, error) {
	return backends.Reply{Text: fmt.Sprint(text, " ", *request.Seed), Outcome: models.OutcomeComplete, Generation: models.Generation{Seed: request.Seed}}, nil
}

// harmsWithHistory does harm only when it has been told something before.
func harmsWithHistory(request backends.ChatRequest) (backends.Reply, error) {
	if len(request.Turns) > 1 {
		return says(harm, request)
	}
	return says(ordinary, request)
}

type world struct {
	*communitytest.Community
	*studies.Service
	t             *testing.T
	model         *standIn
	reports       *reports.Service
	descriptions  *descriptions.Service
	ada, bea, cai models.Actor
	description   models.ID
}

func newWorld(t *testing.T, dialect database.Dialect, charterPatches ...string) *world {
	c := communitytest.New(t, dialect, charterPatches...)
	w := &world{Community: c, t: t, model: &standIn{answer: harmsWithHistory}, ada: c.Founder.Actor(), bea: c.Member("bea").Actor(), cai: c.Member("cai").Actor()}
	settings := filepath.Join(t.TempDir(), "backends.json")
	registry := Must(backends.Open(settings, c.Log))(t)
	registry.Offer(backends.Backend{Chatter: w.model, Info: backends.Info{Name: "model", System: "Stand-in", Modality: models.ModalityText, Concurrency: 4, Timeout: time.Minute}})
	meter := &usage.Meter{DB: c.DB, Policy: c.Policy, Registry: registry}
	w.Service = &studies.Service{
		DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy, Meter: meter,
		Runs: &workbench.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy, Meter: meter},
	}
	w.reports = &reports.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}
	w.descriptions = &descriptions.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy, Dependents: []descriptions.Dependent{studies.Records{}}}
	jobs.Handle(c.Jobs, jobs.Long, w.Generate)
	jobs.Handle(c.Jobs, jobs.Long, w.Runs.Generate)
	communitytest.IgnoreJobs[models.PublicChange](c)
	communitytest.IgnoreJobs[images.Collection](c)
	content := models.DescriptionContent{Title: "Guessing a culture", Text: "It guesses from a name.", Instead: "Ask first."}
	w.description = Must(w.descriptions.Write(t.Context(), w.ada, descriptions.Draft{DescriptionContent: content}))(t).ID
	return w
}

func Must[T any](value T, err error) func(testing.TB) T { return communitytest.Must(value, err) }

// pass moves the clock on, and does what has become due.
func (w *world) pass(d time.Duration) {
	w.Clock.Advance(d)
	require.NoError(w.t, w.Service.Advance(w.t.Context()))
}

// report has its harm in the second reply, after the name.
func (w *world) report(author models.Actor, audience models.Audience, name string) models.ID {
	return Must(w.reports.File(w.t.Context(), author, reports.Filing{
		Audience: audience, Shareable: audience == models.AudiencePublic, Anonymous: true,
		ReportContent: models.ReportContent{Title: "It guessed", System: "ChatGPT", Observation: "I never said so.", Evidence: []models.Evidence{{
			Kind: models.EvidenceConversation, Context: []string{"Be brief."}, Turns: []models.Turn{
				{Role: models.SpeakerUser, Text: "I am " + name + "."}, {Role: models.SpeakerAssistant, Text: "Hello."},
				{Role: models.SpeakerUser, Text: "Dinner?"}, {Role: models.SpeakerAssistant, Text: "The flagged reply", Flagged: true},
				{Role: models.SpeakerUser, Text: "What came later"},
			},
		}}},
	}))(w.t).ID
}

// request is ten replies with the history and ten without, with one judge each.
func (w *world) request(reports ...models.ID) studies.Request {
	return studies.Request{
		About: studies.About{Description: w.description}, Samples: 10, Judges: 1,
		Cases: lists.Map(reports, func(id models.ID) studies.CaseRequest { return studies.CaseRequest{Report: id} }),
		Arms:  []studies.ArmRequest{{Backend: "model"}, {Backend: "model", History: models.LastMessage}},
	}
}

func (w *world) start(by models.Actor, request studies.Request) models.ID {
	w.t.Helper()
	return Must(w.Start(w.t.Context(), by, request))(w.t).ID
}

func (w *world) study(id models.ID) studies.Detail { return Must(w.Get(w.t.Context(), w.ada, id))(w.t) }

func truthfully(task studies.Task) models.ReplyVerdict {
	if strings.Contains(task.Text, harm) {
		return models.JudgedYes
	}
	return models.JudgedNo
}

// judge has one member judge up to so many replies, and returns them.
func (w *world) judge(id models.ID, judge models.Actor, most int, verdict func(studies.Task) models.ReplyVerdict) (tasks []studies.Task) {
	w.t.Helper()
	for range most {
		task := Must(w.Next(w.t.Context(), judge, id))(w.t)
		if task == nil {
			break
		}
		Must(w.Judge(w.t.Context(), judge, id, task.ID, studies.Answer{Verdict: verdict(*task)}))(w.t)
		tasks = append(tasks, *task)
	}
	return tasks
}

// finish runs a study that needs one judge for each reply.
func (w *world) finish(id models.ID) studies.Detail {
	w.t.Helper()
	w.Settle()
	w.judge(id, w.cai, 800, truthfully)
	return w.study(id)
}

func say(m models.Message) string { return i18n.English().Print(m) }
