package deciding

import (
	"crypto/ed25519"
	"encoding/hex"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/models"
)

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
