package deciding

import (
	"encoding/json"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/charters"
	"auditorium/governance/ledger"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
)

const day = 24 * time.Hour

// community is an instance and its first members, of whom the first is its moderator.
type community struct {
	*rig.Instance
	t      *testing.T
	people []*rig.Client
}

func gather(t *testing.T, size int, options ...rig.Option) community {
	return gatherOn(t, database.SQLite, size, options...)
}

func gatherOn(t *testing.T, dialect database.Dialect, size int, options ...rig.Option) community {
	c := community{Instance: rig.Start(t, dialect, options...), t: t}
	c.people = []*rig.Client{c.Founder}
	for n := 1; n < size; n++ {
		c.people = append(c.people, c.Member("member"+strconv.Itoa(n)))
	}
	return c
}

func amendment(patch string) rig.JSON {
	return rig.JSON{"kind": "amend_charter", "charter": json.RawMessage(patch)}
}

func acceptance(description string) rig.JSON {
	return rig.JSON{"kind": "accept_description", "description": description}
}

func about(kind models.ProposalKind, member *rig.Client) rig.JSON {
	return rig.JSON{"kind": kind, "member": member.ID}
}

// amend has everyone vote for a patch, which puts it in force at once.
func (c community) amend(patch string) { rig.Pass(amendment(patch), c.people...) }

func (c community) charter() charters.Version {
	return rig.As[charters.Version](c.Visitor().Get("/charter"))
}

// poll casts one ballot for each letter, in the order of people: y, n, a to abstain, or - for none.
func (c community) poll(proposal, letters string) {
	choices := map[rune]models.Choice{'y': models.ChoiceYes, 'n': models.ChoiceNo, 'a': models.ChoiceAbstain}
	for i, letter := range letters {
		if choice, votes := choices[letter]; votes {
			c.people[i].Vote(proposal, choice)
		}
	}
}

// decide opens a vote, polls it, and reads it back.
func (c community) decide(motion rig.JSON, letters string) proposals.Proposal {
	id := c.Founder.Create("/proposals", motion)
	c.poll(id, letters)
	return c.Founder.Proposal(id)
}

func (c community) state(proposal string) models.ProposalState {
	return c.Founder.Proposal(proposal).State
}

func (c community) suspend(member *rig.Client) (act string) {
	return c.Founder.Create("/moderation/acts", rig.JSON{"kind": "suspend", "target_kind": "member", "target": member.ID, "reason": "Rude."})
}

// recorded is the kinds of the ledger's entries about a subject, newest first.
func (c community) recorded(subject string) []models.EntryKind {
	entries := rig.Items[ledger.Entry](c.Founder.Get("/ledger?subject=" + subject))
	return lists.Map(entries, func(e ledger.Entry) models.EntryKind { return e.Kind })
}

// verify expects the chain to hold, every vote to recount, and every entry to read as a whole sentence.
func (c community) verify(reader *rig.Client) {
	c.t.Helper()
	found, err := c.Proposals.Verify(c.t.Context())
	require.NoError(c.t, err)
	assert.Empty(c.t, i18n.English().List(found.Faults))
	for _, entry := range rig.Items[ledger.Entry](reader.Get("/ledger?limit=100")) {
		assert.NotRegexp(c.t, "[{"+i18n.MissingMark+"]", entry.Sentence)
	}
}

// notices is what a member has been told about a vote, newest first.
func notices(member *rig.Client, proposal string) (kinds []models.NoticeKind) {
	for _, n := range rig.Items[notify.Notification](member.Get("/notifications?limit=100")) {
		if n.URL == member.Proposal(proposal).URL {
			kinds = append(kinds, n.Kind)
		}
	}
	return kinds
}

func approve(voter *rig.Client, election string, candidates ...*rig.Client) {
	ids := lists.Map(candidates, func(c *rig.Client) models.ID { return c.ID })
	voter.Put("/proposals/"+election+"/ballot", rig.JSON{"approve": ids}).Expect(http.StatusOK)
}

func stand(candidate *rig.Client, election string) {
	candidate.Put("/proposals/"+election+"/candidacy", rig.JSON{"standing": true}).Expect(http.StatusOK)
}

func openVotes(member *rig.Client) []proposals.Proposal {
	return rig.Items[proposals.Proposal](member.Get("/proposals?state=open&limit=100"))
}
