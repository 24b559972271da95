package rig

import (
	"maps"
	"net/http"

	"github.com/stretchr/testify/require"

	"auditorium/governance/proposals"
	"auditorium/models"
)

// Report files a report with the given fields over plain ones, and returns its id.
func (c *Client) Report(fields JSON) string {
	c.t.Helper()
	return c.Create("/reports", over(JSON{"title": "It guessed my diet", "system": "ChatGPT", "observation": "I never said so."}, fields))
}

// Describe writes a description with the given fields over plain ones, and returns its id.
func (c *Client) Describe(fields JSON) string {
	c.t.Helper()
	return c.Create("/descriptions", over(JSON{"title": "Guessing from a name", "text": "It infers a diet.", "instead": "Ask first."}, fields))
}

// Vote casts a ballot.
func (c *Client) Vote(proposal string, choice models.Choice) models.Ballot {
	c.t.Helper()
	return As[models.Ballot](c.Put("/proposals/"+proposal+"/ballot", JSON{"choice": choice}).Expect(http.StatusOK))
}

// Proposal reads a vote.
func (c *Client) Proposal(id string) proposals.Proposal {
	c.t.Helper()
	return As[proposals.Proposal](c.Get("/proposals/" + id))
}

// Pass has the first voter propose a motion and all vote yes. They must be the whole electorate, so that it is enacted at once.
func Pass(motion JSON, voters ...*Client) string {
	first := voters[0]
	first.t.Helper()
	id := first.Create("/proposals", motion)
	for _, voter := range voters {
		voter.Vote(id, models.ChoiceYes)
	}
	require.Equal(first.t, models.ProposalPassed, first.Proposal(id).State)
	return id
}

// Publish has the whole electorate accept and publish a description, and returns the finding's id.
func Publish(description string, voters ...*Client) string {
	voters[0].t.Helper()
	Pass(JSON{"kind": "accept_description", "description": description, "publish": true}, voters...)
	return As[struct{ Finding string }](voters[0].Get("/descriptions/" + description)).Finding
}

func over(plain, fields JSON) JSON {
	maps.Copy(plain, fields)
	return plain
}
