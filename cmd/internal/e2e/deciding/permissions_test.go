package deciding

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/proposals"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies/charter"
)

// attempts tries each action through the API. It is made while the charter still lets the last member write what they act on.
func attempts(c community) map[charter.Action]func(*rig.Client) *rig.Response {
	owner := c.people[len(c.people)-1]
	report, description := "/reports/"+owner.Report(nil), owner.Describe(nil)
	peer := fediverse.Start(c.t).Account("peer").IRI
	posting := func(path string, body rig.JSON) func(*rig.Client) *rig.Response {
		return func(p *rig.Client) *rig.Response { return p.Post(path, body) }
	}
	return map[charter.Action]func(*rig.Client) *rig.Response{
		charter.FileReport: posting("/reports", rig.JSON{"title": "A guess", "system": "ChatGPT", "observation": "It guessed."}),
		charter.Comment:    posting(report+"/comments", rig.JSON{"text": "Me too."}),
		charter.Verify: func(p *rig.Client) *rig.Response {
			defer p.Delete(report + "/verification") // Or it would count towards a condition.
			return p.Put(report+"/verification", rig.JSON{"clear": true, "understood": true})
		},
		charter.WriteDescription: posting("/descriptions", rig.JSON{"title": "Guessing", "text": "It guesses.", "instead": "Ask."}),
		charter.EditDescription: func(p *rig.Client) *rig.Response {
			return p.Patch("/descriptions/"+description, rig.JSON{"text": string(models.NewID())})
		},
		charter.Dissent:       posting("/descriptions/"+description+"/dissents", rig.JSON{"text": "Not for me."}),
		charter.Propose:       posting("/proposals", acceptance(description)),
		charter.Invite:        posting("/invitations", rig.JSON{}),
		charter.RunModels:     runModel,
		charter.AddExample:    posting("/examples", rig.JSON{"run": "none", "title": "An example", "why": "It shows it."}),
		charter.StartDrive:    posting("/drives", rig.JSON{"title": "A drive", "brief": "Try this.", "system": "ChatGPT", "starts_on": "2099-01-01", "ends_on": "2099-01-02"}),
		charter.ImportReports: posting("/sheets", rig.JSON{}),
		charter.WriteLetters:  posting("/findings/"+c.publish()+"/letters", rig.JSON{"developer": "OpenAI"}),
		charter.Subscribe:     posting("/subscriptions", rig.JSON{"actor": peer}),
	}
}

func TestEveryPermissionActs(t *testing.T) {
	c := gather(t, 4, withModel(t))
	moderator, member, verifier := c.people[0], c.people[1], c.people[2]
	try := attempts(c)
	verifier.Put("/reports/"+member.Report(nil)+"/verification", rig.JSON{"clear": true, "understood": true}).Expect(http.StatusOK)
	c.Advance(15 * day)
	newcomer, members := c.Member("newcomer"), []models.Role{models.RoleMember}

	for _, round := range []struct {
		permission       charter.Permission
		refused, allowed *rig.Client
	}{
		{charter.Permission{Roles: []models.Role{models.RoleModerator}, Conditions: []charter.Condition{}}, member, moderator},
		{charter.Permission{Roles: members, Conditions: []charter.Condition{charter.Established}}, newcomer, member},
		{charter.Permission{Roles: members, Conditions: []charter.Condition{}, Verifications: 1}, moderator, verifier},
	} {
		permissions := map[charter.Action]charter.Permission{}
		for _, action := range charter.Actions() {
			permissions[action] = round.permission
		}
		rig.Pass(rig.JSON{"kind": "amend_charter", "charter": rig.JSON{"permissions": permissions}}, c.people...)
		for _, action := range charter.Actions() {
			require.Contains(t, try, action, "this action needs an attempt")
			rule := i18n.English().Print(round.permission.Sentence(action))
			assert.Contains(t, try[action](round.refused).Text, rule)
			assert.NotEqual(t, http.StatusForbidden, try[action](round.allowed).Status, rule)
		}
	}

	c.amend(`{"permissions": {"edit_description": null}}`)
	try[charter.EditDescription](verifier).Expect(http.StatusForbidden, "only if they wrote it")
	try[charter.EditDescription](c.people[3]).Expect(http.StatusOK)
}

func TestEveryDecisionSettingActsOnEveryKind(t *testing.T) {
	c := gather(t, 7, rig.WithCharter(`{"membership": {"admission": "application"}}`))
	accepted := c.Founder.Describe(nil)
	finding := rig.Publish(accepted, c.people...)
	response := c.Practitioner("guest").Create("/findings/"+finding+"/responses", rig.JSON{"kind": "acknowledged", "text": "Thank you."})
	decisions := map[models.ProposalKind]rig.JSON{}
	for _, kind := range models.ProposalKinds() {
		decisions[kind] = rig.JSON{"quorum": 4, "duration": "50h", "delay": "20h"}
	}
	motions := []rig.JSON{
		acceptance(c.Founder.Describe(nil)), {"kind": "publish_finding", "description": accepted}, {"kind": "retire_description", "description": accepted},
		{"kind": "withdraw_finding", "finding": finding}, {"kind": "set_peer_policy", "domain": "other.example", "policy": "block"},
		{"kind": "recognise_speaker", "response": response, "developer": "OpenAI"}, amendment(`{"minority": {"backings": 4}}`),
		{"kind": "elect_moderators", "stand": true}, about(models.RecallModerator, c.Founder), about(models.RemoveMember, c.people[6]),
	}
	for kind, decision := range decisions {
		if !kind.Reserved() {
			decision["decided_by"], decision["rule"] = "moderators", "consent"
		}
	}
	patch, err := json.Marshal(rig.JSON{"decisions": decisions})
	require.NoError(t, err)
	c.amend(string(patch))
	for _, motion := range motions {
		c.people[1].Create("/proposals", motion)
	}
	c.Visitor().Post("/join", rig.JSON{"handle": "applicant", "password": rig.Password, "statement": "Let me in."}).Expect(http.StatusCreated)

	votes := openVotes(c.Founder)
	require.Len(t, votes, len(models.ProposalKinds()), "each kind needs a motion")
	for _, vote := range votes {
		assert.Equal(t, 50.0, vote.ClosesAt.Sub(vote.OpenedAt).Hours(), vote.Kind)
		checkTerms(c, vote)
	}
	c.Advance(50 * time.Hour)
	for _, vote := range votes {
		closed := c.Founder.Proposal(string(vote.ID))
		require.Contains(t, []models.ProposalState{models.ProposalPassed, models.ProposalStale}, closed.State, vote.Kind)
		assert.Equal(t, 20.0, closed.EffectiveAt.Sub(*closed.ClosedAt).Hours(), vote.Kind)
		// The moderator's ballot closed the others at once, so their delay is over.
		assert.Equal(t, vote.Kind.Reserved(), closed.State == models.ProposalPassed && closed.EnactedAt == nil, vote.Kind)
		assert.NotContains(t, c.Founder.Page("/proposals/"+string(vote.ID)).Expect(http.StatusOK).Text, i18n.MissingMark, vote.Kind)
	}
}

// checkTerms also casts just enough ballots for the vote to pass without being unanimous.
func checkTerms(c community, vote proposals.Proposal) {
	id := string(vote.ID)
	switch {
	case !vote.Kind.Reserved():
		assert.Equal(c.t, models.DecidedByModerators, vote.DecidedBy, vote.Kind)
		c.poll(id, "a") // The one moderator does not object.
		assert.Nil(c.t, c.Founder.Proposal(id).EnactedAt, vote.Kind)
		return
	case vote.Kind == models.ElectModerators:
		for _, voter := range c.people[:4] {
			approve(voter, id, c.people[1])
		}
	default:
		c.poll(id, "yyyy")
	}
	assert.Equal(c.t, 4, vote.Quorum, vote.Kind)
}
