package deciding

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/moderation"
	"auditorium/governance/proposals"
	"auditorium/models"
	"auditorium/policies/charter/chartertest"
)

// What the author of a history wrote, for ever narrower audiences.
const (
	unconsented = "public but not for findings"
	forMembers  = "for members alone"
	forNobody   = "for nobody else"
	keptDissent = "dissent that stays at home"
)

// history is a community in which anything that the rules allow may happen.
type history struct {
	community
	random *rand.Rand
	// author wrote the reports and the dissent, all anonymously.
	author                        *rig.Client
	description, finding, dissent string
	reports                       []string
}

func TestTheRightsHoldUnderAnyCharterAndAnyProposals(t *testing.T) {
	chartertest.ForSeeds(t, 6, func(t *testing.T, random *rand.Rand) {
		t.Parallel()
		h := begin(t, random)
		for range 10 {
			h.step()
			h.checkContentRights()
		}
		passed := rig.Items[proposals.Proposal](h.members()[0].Get("/proposals?state=passed"))
		require.Greater(t, len(passed), 2, "nothing passed after the two votes of the beginning, so this history proves little")
		h.checkAmendable()
		h.verify(h.members()[0])
		h.checkLeaving()
	})
}

func begin(t *testing.T, random *rand.Rand) *history {
	h := &history{community: gather(t, 6), random: random}
	h.author = h.people[5]
	for _, fields := range []rig.JSON{
		{"title": forNobody, "audience": "private"}, {"title": forMembers, "audience": "members"},
		{"title": unconsented, "audience": "public"}, {"title": "shared", "audience": "public", "shareable": true},
	} {
		fields["anonymous"] = true
		h.reports = append(h.reports, h.author.Report(fields))
	}
	h.description = h.author.Describe(rig.JSON{"reports": h.reports, "anonymous": true})
	h.dissent = h.author.Create("/descriptions/"+h.description+"/dissents", rig.JSON{"text": keptDissent, "anonymous": true})
	h.finding = rig.Publish(h.description, h.people...)
	patch, _ := chartertest.Amendment(t, random, h.charter().Charter, 1)
	h.amend(string(patch))
	return h
}

func (h *history) members() []*rig.Client {
	return slices.DeleteFunc(slices.Clone(h.people), func(p *rig.Client) bool { return !p.Actor().IsMember() })
}

// step tries a motion and a suspension, has most members vote on all that is open, and lets time pass.
// What the charter refuses is simply not done. Members' voice is checked while the votes are open.
func (h *history) step() {
	members := h.members()
	anyone := func() *rig.Client { return chartertest.Pick(h.random, members...) }
	patch, _ := chartertest.Amendment(h.t, h.random, h.charter().Charter, 0.2)
	motion := chartertest.Pick(h.random,
		amendment(string(patch)), about(models.RemoveMember, anyone()), about(models.RecallModerator, h.Founder),
		rig.JSON{"kind": "elect_moderators", "stand": true}, rig.JSON{"kind": "withdraw_finding", "finding": h.finding},
		rig.JSON{"kind": "retire_description", "description": h.description}, rig.JSON{"kind": "publish_finding", "description": h.description},
		rig.JSON{"kind": "accept_description", "description": h.description, "publish": true},
		rig.JSON{"kind": "set_peer_policy", "domain": "other.example", "policy": "block"})
	if h.random.IntN(3) == 0 { // Often a charter lets nobody propose. The members can always mend that.
		motion = amendment(`{"permissions": {"propose": null}}`)
	}
	try := func(response *rig.Response) {
		require.Less(h.t, response.Status, http.StatusInternalServerError, response.Text)
	}
	try(anyone().Post("/proposals", motion))
	try(anyone().Post("/moderation/acts", rig.JSON{"kind": "suspend", "target_kind": "member", "target": anyone().ID, "reason": "An opponent."}))
	h.checkVoice()

	for _, vote := range openVotes(members[0]) {
		candidate, path := anyone(), "/proposals/"+string(vote.ID)
		ballot := rig.JSON{"approve": []models.ID{candidate.ID}}
		try(candidate.Put(path+"/candidacy", rig.JSON{"standing": true}))
		for _, voter := range members {
			if vote.Kind != models.ElectModerators {
				ballot = rig.JSON{"choice": chartertest.Pick(h.random, "yes", "yes", "yes", "yes", "yes", "yes", "no", "abstain")}
			}
			if h.random.IntN(8) > 0 {
				try(voter.Put(path+"/ballot", ballot))
			}
		}
	}
	h.Advance(chartertest.Pick(h.random, time.Hour, 3*day, 31*day))
}

// checkContentRights covers audience, consent, anonymity and dissent.
func (h *history) checkContentRights() {
	t := h.t
	published := h.Visitor().Get("/findings").Expect(http.StatusOK).Text
	for _, text := range []string{forNobody, forMembers, unconsented, keptDissent, h.author.Handle} {
		require.NotContains(t, published, text)
	}
	for _, reader := range append(slices.Clone(h.people[:5]), h.Visitor()) {
		seen := reader.Get("/reports").Expect(http.StatusOK).Text
		if reader.Token != "" && reader.Actor().IsMember() {
			seen += reader.Get("/descriptions/"+h.description+"/dissents").Expect(http.StatusOK, keptDissent).Text
			seen += reader.Get("/descriptions/" + h.description).Expect(http.StatusOK).Text
		} else {
			require.NotContains(t, seen, forMembers)
		}
		for _, text := range []string{forNobody, h.author.Handle, string(h.author.ID)} {
			require.NotContains(t, seen, text)
		}
	}
}

func (h *history) checkVoice() {
	members := h.members()
	require.NotEmpty(h.t, members)
	for _, member := range members {
		member.Get("/proposals/new?kind=amend_charter").Expect(http.StatusOK)
		member.Get("/proposals/new?kind=recall_moderator").Expect(http.StatusOK)
		for _, vote := range openVotes(member) {
			rule, reserved := map[models.ProposalKind]models.Rule{
				"amend_charter": "supermajority", "remove_member": "supermajority", "recall_moderator": "majority", "elect_moderators": "majority",
			}[vote.Kind]
			if reserved {
				require.Equal(h.t, rule, vote.Rule)
				require.GreaterOrEqual(h.t, vote.ClosesAt.Sub(vote.OpenedAt), day)
			}
			require.True(h.t, vote.CanVote || !reserved && vote.DecidedBy == models.DecidedByModerators, "%s in %s", member.Handle, vote.Kind)
		}
	}
}

// checkAmendable has a bare majority change the charter, while the others stay away.
func (h *history) checkAmendable() {
	for range 3 { // A vote, its extension and its delay, so that no earlier amendment or removal overtakes this one.
		h.Advance(30 * day)
	}
	members := h.members()
	id := members[0].Create("/proposals", amendment(`{"about": {"purpose": "Still ours."}}`))
	for _, voter := range members[:len(members)/2+1] {
		voter.Vote(id, models.ChoiceYes)
	}
	h.Advance(30 * day)
	h.Advance(30 * day)
	require.Equal(h.t, "Still ours.", h.charter().About.Purpose)
}

// checkLeaving covers appeals and changes of mind too, for people who may by now be suspended or removed.
func (h *history) checkLeaving() {
	for _, member := range h.members() {
		for _, act := range rig.Items[moderation.Act](member.Get("/appeals")) {
			if act.Mine && act.State == models.ActInForce {
				member.Create("/moderation/acts/"+string(act.ID)+"/appeal", rig.JSON{"statement": "I only disagreed."})
			}
		}
	}
	if h.author.Get("/reports/"+h.reports[3]).Status == http.StatusOK { // A charter may limit how long reports are kept.
		h.author.Patch("/reports/"+h.reports[3], rig.JSON{"audience": "private"}).Expect(http.StatusOK)
		h.author.Delete("/reports/" + h.reports[0]).Expect(http.StatusNoContent)
	}
	h.author.Delete("/dissents/" + h.dissent).Expect(http.StatusNoContent)
	for _, person := range []*rig.Client{h.author, h.Founder} {
		person.Get("/me/export").Expect(http.StatusOK)
		person.Delete("/me?confirm=" + person.Handle).Expect(http.StatusNoContent)
	}
}
