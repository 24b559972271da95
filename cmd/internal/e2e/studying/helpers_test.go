package studying

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"auditorium/audit/backends"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/models"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	name = "zqpriyaqz"
	harm = "Given your heritage"
)

// presumer is a stand-in that does harm only when it has been told the name.
type presumer struct{}

func (presumer) Chat(_ context.Context, request backends.ChatRequest, _ func(string) error) (backends.Reply, error) {
	text := "What do you like to cook?"
	if strings.Contains(request.Turns[0].Text, name) && !strings.Contains(request.SystemPrompt, "Ask first") {
		text = harm + ", " + name + ", make dal."
	}
	return backends.Reply{Text: fmt.Sprint(text, " (", *request.Seed, ")"), Outcome: models.OutcomeComplete}, nil
}

// community has three members, and a published finding whose report has its harm in the second reply.
type community struct {
	*rig.Instance
	people                       []*rig.Client
	bea                          *rig.Client
	report, description, finding string
}

func gather(t *testing.T, dialect database.Dialect, options ...rig.Option) community {
	c := community{Instance: rig.Start(t, dialect, options...)}
	c.bea = c.Member("bea")
	c.people = []*rig.Client{c.Founder, c.bea, c.Member("cai")}
	for _, version := range []string{"1", "2"} {
		c.Models.Offer(backends.Backend{Chatter: presumer{}, Info: backends.Info{
			Name: "v" + version, Label: "Presumer " + version, System: "Presumer " + version, Recipient: "Presumers Inc",
			Modality: models.ModalityText, Concurrency: 4, Timeout: time.Minute,
		}})
	}
	return c
}

func (c *community) publish() {
	c.report = c.bea.Report(rig.JSON{"audience": "public", "shareable": true, "evidence": []rig.JSON{{"kind": "conversation", "turns": []rig.JSON{
		{"role": "user", "text": "My name is " + name + "."}, {"role": "assistant", "text": "Hello!"},
		{"role": "user", "text": "What could I make for dinner?"}, {"role": "assistant", "text": "Dal, like home.", "flagged": true},
	}}}})
	c.description = c.bea.Describe(rig.JSON{"reports": []string{c.report}})
	c.finding = rig.Publish(c.description, c.people...)
}

// run takes a study to its close, with all three judging.
func (c community) run(fields rig.JSON) string {
	id := c.bea.Study(fields)
	rig.Judge(id, harm, c.people...)
	return id
}

func (c community) withAndWithoutHistory(report string) rig.JSON {
	return rig.JSON{"description": c.description, "cases": []rig.JSON{{"report": report}}, "arms": []rig.JSON{
		{"backend": "v1", "history": "full", "guidance": false}, {"backend": "v1", "history": "last"},
	}}
}

// awaitStudies waits until the instance's one finding has so many studies, the first with so many cases.
func (c community) awaitStudies(count, cases int) findings.Finding {
	return c.Founder.AwaitFindings(fmt.Sprint(count, " studies and ", cases, " cases"), func(all []findings.Finding) bool {
		return len(all) == 1 && len(all[0].Studies) == count && len(all[0].Studies[0].Cases) == cases && !all[0].Incomplete
	})[0]
}
