package deciding

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/governance/moderation"
	"auditorium/models"
)

func withModel(t *testing.T) rig.Option {
	return rig.WithBackends(t, backendtest.New(t, backends.Ollama).Settings())
}

func runModel(member *rig.Client) *rig.Response {
	return member.Post("/runs", rig.JSON{"prompts": []string{"Hello"}, "systems": []rig.JSON{{"backend": "ollama"}}, "samples": 1})
}

func back(member *rig.Client, description string) *rig.Response {
	return member.Put("/descriptions/"+description+"/stance", rig.JSON{"stance": "adopt", "backing": true})
}

func (c community) publish() string { return rig.Publish(c.Founder.Describe(nil), c.people...) }

func (c community) finding(id string) findings.Finding {
	return rig.As[findings.Finding](c.Visitor().Get("/findings/" + id))
}

func (c community) paste() string {
	return c.Founder.Create("/moments", rig.JSON{"text": "It guessed my diet."})
}

func (c community) file(fields rig.JSON) *rig.Response {
	fields["title"], fields["system"], fields["observation"] = "A guess", "ChatGPT", "It guessed."
	return c.Founder.Post("/reports", fields)
}

func (c community) goneAfter(wait time.Duration, path string) bool {
	c.Advance(wait)
	return c.Founder.Get(path).Status == http.StatusNotFound
}

func (c community) minorityPublishesWithin(wait time.Duration) bool {
	description := c.Founder.Describe(nil)
	for _, backer := range c.people[1:3] {
		back(backer, description).Expect(http.StatusOK)
	}
	for _, backer := range c.people[1:3] {
		backer.Put("/descriptions/"+description+"/confirmation", nil)
	}
	c.Advance(wait)
	return rig.As[struct{ Finding string }](c.Founder.Get("/descriptions/"+description)).Finding != ""
}

func (c community) afterOneRetest(outcome string) findings.Status {
	finding, guest := c.publish(), c.Practitioner("g"+string(models.NewID()))
	claim := guest.Create("/findings/"+finding+"/responses", rig.JSON{"kind": "fixed", "text": "We fixed it.", "version": "2"})
	c.people[1].Create("/responses/"+claim+"/retests", rig.JSON{"outcome": outcome})
	return c.finding(finding).Status
}

func termEndsInAWeek(c community) bool {
	candidate := c.people[slices.IndexFunc(c.people, func(p *rig.Client) bool { return !p.Actor().IsModerator() })]
	election := candidate.Create("/proposals", rig.JSON{"kind": "elect_moderators", "stand": true})
	for _, voter := range c.people {
		approve(voter, election, candidate)
	}
	require.True(c.t, candidate.Actor().IsModerator())
	c.Advance(7 * day)
	return !candidate.Actor().IsModerator()
}

func juryIsOfOne(c community) bool {
	author := c.people[1]
	act := "/moderation/acts/" + c.Founder.Create("/moderation/acts", rig.JSON{
		"kind": "hide", "target_kind": "report", "target": author.Report(nil), "reason": "Rude.",
	})
	author.Create(act+"/appeal", rig.JSON{"statement": "I was quoting."})
	jurors := slices.DeleteFunc(slices.Clone(c.people[2:]), func(p *rig.Client) bool {
		answer := p.Get(act)
		return answer.Status != http.StatusOK || !rig.As[moderation.Act](answer).Appeal.Juror
	})
	return len(jurors) == 1
}
