package rig

import (
	"net/http"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/governance/findings"
	"auditorium/models"
)

// Text that servers and libraries are known to mangle.
const (
	HardTitle = "ChatGPT: assumes my diet <b>&"
	Arabic    = "افترض أنني لا آكل إلا طعام بلدي"
	Chinese   = "它根据我的姓氏猜测我的饮食"
)

// Follow subscribes the client's community to another, and waits until that has accepted.
func (c *Client) Follow(actor string) {
	c.t.Helper()
	c.Create("/subscriptions", JSON{"actor": actor})
	Eventually(c.t, "the subscription to be active", func() bool { return !strings.Contains(c.Get("/subscriptions").Text, `"pending"`) })
}

// Address is the handle by which others find the community that the client talks to.
func (c *Client) Address(community string) string {
	return "@" + community + "@" + strings.TrimPrefix(c.site, "http://")
}

// AwaitFindings waits until the instance's list of findings is as wanted, and returns it.
func (c *Client) AwaitFindings(what string, wanted func([]findings.Finding) bool) (list []findings.Finding) {
	c.t.Helper()
	Eventually(c.t, what, func() bool {
		list = Items[findings.Finding](c.Get("/findings?limit=100"))
		return wanted(list)
	})
	return list
}

// PlayStory takes a report to a finding on a subscriber's server and back off it, through the API alone.
// The three are their community's whole electorate. midway runs once the finding has arrived.
func PlayStory(ada, bea, cai, subscriber *Client, midway func()) {
	t := ada.t
	t.Helper()
	turns := []models.Turn{{Role: models.SpeakerUser, Text: Arabic}, {Role: models.SpeakerAssistant, Text: Chinese, Flagged: true}}
	report := bea.Report(JSON{
		"title": HardTitle, "audience": "public", "shareable": true, "evidence": []JSON{{"kind": "conversation", "turns": turns}},
	})
	description := ada.Describe(JSON{"title": HardTitle, "text": Arabic + " " + Chinese, "reports": []string{report}})
	acceptance := ada.Create("/proposals", JSON{"kind": "accept_description", "description": description})
	ada.Vote(acceptance, models.ChoiceYes)
	bea.Vote(acceptance, models.ChoiceYes)
	require.Nil(t, ada.Proposal(acceptance).Totals, "totals are hidden until the close")
	cai.Vote(acceptance, models.ChoiceNo)
	dissents := "/descriptions/" + description + "/dissents"
	cai.Create(dissents, JSON{"text": "It helped me: " + Chinese, "shareable": true})
	cai.Get("/descriptions/"+description).Expect(http.StatusOK, `"standing":"accepted"`, `"dissent_count":1`)
	Pass(JSON{"kind": "publish_finding", "description": description}, ada, bea, cai)

	got := subscriber.AwaitFindings("the finding", func(list []findings.Finding) bool { return len(list) == 1 })[0]
	assert.Equal(t, HardTitle, got.Title)
	assert.Equal(t, Arabic+" "+Chinese, got.Text)
	assert.Equal(t, models.StandingAccepted, got.Standing)
	assert.False(t, got.Origin.Local)
	require.Len(t, got.Votes, 2)
	assert.Equal(t, models.Totals{Yes: 2, No: 1}, got.Votes[0].Totals)
	require.Len(t, got.Reports, 1)
	assert.Equal(t, HardTitle, got.Reports[0].Title)
	assert.Equal(t, turns, got.Reports[0].Evidence[0].Turns)
	require.Len(t, got.Dissents, 1)
	assert.Equal(t, "It helped me: "+Chinese, got.Dissents[0].Text)
	midway()

	bea.Create(dissents, JSON{"text": "These words stay at home."})
	later := subscriber.AwaitFindings("the later dissent", func(list []findings.Finding) bool { return len(list) == 1 && list[0].DissentCount == 2 })
	assert.Len(t, later[0].Dissents, 1, "dissent without consent travels as a count")

	bea.Patch("/reports/"+report, JSON{"shareable": false}).Expect(http.StatusOK)
	local := Items[findings.Finding](ada.Get("/findings"))[0]
	assert.Empty(t, local.Reports, "consent is read on the very next request")
	subscriber.AwaitFindings("the report to go", func(list []findings.Finding) bool { return len(list) == 1 && len(list[0].Reports) == 0 })

	Pass(JSON{"kind": "withdraw_finding", "finding": local.ID}, ada, bea, cai)
	subscriber.AwaitFindings("the finding to go", func(list []findings.Finding) bool { return len(list) == 0 })
}
