package deciding

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/governance/ledger"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
)

func TestFortyJoinedEightVoteAndSevenToOnePasses(t *testing.T) {
	c := gather(t, 40)
	description := c.Founder.Describe(nil)
	id := c.Founder.Create("/proposals", acceptance(description))
	c.poll(id, "yyyyyyy")
	objector, silent := c.people[7], c.people[8]
	first, changed := objector.Vote(id, models.ChoiceYes), objector.Vote(id, models.ChoiceNo)
	assert.Equal(t, first.Receipt, changed.Receipt)

	open := silent.Proposal(id)
	assert.Equal(t, []int{40, 7}, []int{open.Electorate, open.Quorum})
	assert.Nil(t, open.Totals)
	silent.Get("/proposals/" + id + "/ballots").Expect(http.StatusConflict)
	c.Advance(2*day + 7*time.Hour)
	c.Advance(17 * time.Hour)

	closed := objector.Proposal(id)
	assert.Equal(t, models.ProposalPassed, closed.State)
	assert.Equal(t, &models.Totals{Yes: 7, No: 1}, closed.Totals)
	assert.False(t, closed.Extended)
	silent.Get("/descriptions/"+description).Expect(http.StatusOK, `"standing":"accepted"`)
	for _, member := range []*rig.Client{objector, silent} { // Told alike, or the notices would show who had voted.
		assert.Equal(t, []models.NoticeKind{models.NoticeVoteResult, models.NoticeVoteClosing, models.NoticeVoteOpened}, notices(member, id))
	}

	assert.Nil(t, closed.Ballot)
	links, err := database.Count(c.DB.Read(t.Context()).Model(&models.Voter{}))
	require.NoError(t, err)
	assert.Zero(t, links, "the close destroys the link between ballots and members")
	recount := rig.As[proposals.Recount](silent.Get("/proposals/" + id + "/recount"))
	assert.Contains(t, recount.Ballots, changed)
	assert.Empty(t, recount.Faults)
	list := sha256.Sum256([]byte(silent.Page("/proposals/" + id + "/ballots").Expect(http.StatusOK).Text))
	silent.Get("/ledger?subject="+id).Expect(http.StatusOK, hex.EncodeToString(list[:]), "passed: 7 yes, 1 no, 0 abstaining")
}

func TestEachRuleAndEachElectorateDecides(t *testing.T) {
	c := gather(t, 5)
	for _, try := range []struct {
		decision, ballots string
		want              models.ProposalState
	}{
		{`{"rule": "supermajority"}`, "yyynn", models.ProposalFailed},
		{"", "yynaa", models.ProposalPassed},
		{`{"rule": "consent"}`, "yyyyn", models.ProposalFailed},
		{"", "aaaaa", models.ProposalPassed},
		{`{"rule": "majority"}`, "yynna", models.ProposalFailed},
		{"", "yyynn", models.ProposalPassed},
		{`{"decided_by": "moderators"}`, "y", models.ProposalPassed},
	} {
		if try.decision != "" {
			c.amend(`{"decisions": {"accept_description": ` + try.decision + `}}`)
		}
		assert.Equal(t, try.want, c.decide(acceptance(c.Founder.Describe(nil)), try.ballots).State, try)
	}

	member, description := c.people[1], c.Founder.Describe(nil)
	member.Post("/proposals", rig.JSON{"kind": "accept_description", "description": description, "publish": true}).
		Expect(http.StatusForbidden, "each needs its own vote")
	id := member.Create("/proposals", acceptance(description))
	member.Put("/proposals/"+id+"/ballot", rig.JSON{"choice": "yes"}).Expect(http.StatusForbidden, "were moderators when it opened")
	c.verify(member)
}

func TestAnAmendmentBindsTheNextRequestOfEveryProcess(t *testing.T) {
	c := gather(t, 3)
	here := c.people[1]
	there := here.At(c.Twin())
	here.Describe(nil)
	there.Describe(nil)

	id := here.Create("/proposals", amendment(`{"permissions": {"write_description": {"roles": ["moderator"]}}}`))
	c.poll(id, "yny")
	require.Equal(t, models.ProposalPassed, c.state(id))
	there.Describe(nil) // Without everyone's yes, it waits for a week.
	c.Advance(7 * day)

	for _, member := range []*rig.Client{here, there} {
		member.Post("/descriptions", rig.JSON{"title": "Mine", "text": "Words.", "instead": "Others."}).
			Expect(http.StatusForbidden, "The charter (version 2) does not allow this. Its rule: Only moderators may write descriptions.")
	}
	c.Founder.Describe(nil)
	assert.Contains(t, notices(here, id), models.NoticeVoteEnacted)
	c.Visitor().Get("/charter/versions").Expect(http.StatusOK, "can no longer write descriptions")
	here.Post("/proposals", amendment(`{"decisions": {"amend_charter": {"decided_by": "moderators"}}}`)).
		Expect(http.StatusUnprocessableEntity, "This is a right.")
}

func TestAFindingCarriesConsentingReportsLaterVotesAndASignedHead(t *testing.T) {
	c := gather(t, 3)
	author := c.people[1]
	willing, unwilling := author.Report(rig.JSON{"title": "Willing"}), author.Report(rig.JSON{"title": "Unwilling"})
	description := c.Founder.Describe(rig.JSON{"reports": []string{willing, unwilling}})
	id := c.Founder.Create("/proposals", rig.JSON{"kind": "accept_description", "description": description, "publish": true})
	author.Get("/notifications").Expect(http.StatusOK, string(models.NoticeConsentAsked))
	assert.Len(t, author.Proposal(id).OwnReports, 2)
	assert.Empty(t, c.Founder.Proposal(id).OwnReports)

	author.Patch("/reports/"+willing, rig.JSON{"audience": "public", "shareable": true}).Expect(http.StatusOK)
	preview := rig.As[findings.Finding](c.Founder.Get("/proposals/" + id + "/preview"))
	c.poll(id, "yyy")
	finding := rig.Items[findings.Finding](c.Visitor().Get("/findings"))[0]
	require.Len(t, finding.Reports, 1)
	assert.Equal(t, "Willing", finding.Reports[0].Title)
	assert.Equal(t, preview.Reports, finding.Reports)
	assert.Equal(t, preview.Standing, finding.Standing)

	key, err := hex.DecodeString(rig.As[ledger.Head](c.Visitor().Get("/ledger/head")).PublicKey)
	require.NoError(t, err)
	signature, err := hex.DecodeString(finding.Ledger.Signature)
	require.NoError(t, err)
	assert.True(t, ed25519.Verify(key, []byte(finding.Ledger.Hash), signature))

	subscriber := rig.Start(t, database.SQLite)
	subscriber.Subscribe(c.Instance)
	subscriber.Visitor().AwaitFindings("the finding", func(list []findings.Finding) bool { return len(list) == 1 && list[0].Ledger == finding.Ledger })
	c.decide(rig.JSON{"kind": "retire_description", "description": description}, "ynn")
	subscriber.Visitor().AwaitFindings("the lost vote", func(list []findings.Finding) bool { return len(list[0].Votes) == 2 })
}

func TestDiscussionWithdrawalAndOutcome(t *testing.T) {
	c := gather(t, 3)
	proposer, other := c.people[1], c.people[2]
	motion := acceptance(proposer.Describe(nil))
	id := proposer.Create("/proposals", motion)
	path := "/proposals/" + id
	other.Post("/proposals", motion).Expect(http.StatusConflict, "already under way")

	remark := other.Create(path+"/remarks", rig.JSON{"text": "First thoughts", "anonymous": true})
	proposer.Patch("/remarks/"+remark, rig.JSON{"text": "Not mine"}).Expect(http.StatusNotFound)
	other.Patch("/remarks/"+remark, rig.JSON{"text": rig.Arabic}).Expect(http.StatusNoContent)
	read := rig.Items[proposals.Remark](proposer.Get(path + "/remarks"))[0]
	assert.Equal(t, rig.Arabic, read.Text)
	assert.Equal(t, models.Byline{Anonymous: true}, read.Byline)
	c.Founder.Create("/moderation/acts", rig.JSON{"kind": "hide", "target_kind": "remark", "target": remark, "reason": "Rude."})
	assert.Empty(t, rig.Items[proposals.Remark](proposer.Get(path+"/remarks")))

	proposer.Post(path+"/outcome", rig.JSON{"text": "Too soon"}).Expect(http.StatusConflict)
	other.Delete(path).Expect(http.StatusForbidden)
	other.Vote(id, models.ChoiceNo)
	assert.Nil(t, rig.As[proposals.Proposal](proposer.Delete(path)).Totals, "withdrawing is no way to peek")
	other.Post(path+"/outcome", rig.JSON{"text": "Not mine to say"}).Expect(http.StatusForbidden)
	proposer.Create(path+"/outcome", rig.JSON{"text": "I will reword it."})
	assert.Equal(t, "I will reword it.", other.Proposal(id).Outcome.Text)

	proposer.Delete("/proposals/"+proposer.Create("/proposals", motion)).Expect(http.StatusConflict, "runs to its end")
	c.verify(other)
}
