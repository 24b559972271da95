package deciding

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/i18n"
	"auditorium/models"
)

func TestAVoteInTheBrowserWithoutScripts(t *testing.T) {
	b, c := browser.Start(t), gather(t, 3)
	report := c.people[1].Report(rig.JSON{"title": "It would not let go of its guess"})
	description := c.Founder.Describe(rig.JSON{"title": rig.HardTitle, "reports": []string{report}})
	c.people[2].Create("/descriptions/"+description+"/dissents", rig.JSON{"text": "The guess helped me."})
	ada, author := c.Founder.Window(b, browser.NoScript), c.people[1].Window(b, browser.NoScript)

	ada.Go("/proposals").Sees("No votes here").Click("Open a vote").Click("Accept a description").
		Select("Which description?", rig.HardTitle).Click("Continue").Sees("What outsiders will see").DoesNotSee("would not let go")
	assert.True(t, ada.Chosen("Accept and publish"))
	c.Founder.Patch("/descriptions/"+description, rig.JSON{"text": "Words written in another tab."}).Expect(http.StatusOK)
	ada.Check("new").Fill("Your reasons", "Several of us have met this.").Click("Open the vote").
		Sees("You read version 1, but this vote would now be about version 2.", "Words written in another tab.").Check("changed").
		Click("Open the vote").Sees("Several of us have met this.").
		Sees("Accept and publish “" + rig.HardTitle + "”?").Click("Yes").Sees("You voted yes.").DoesNotSee("I see it differently")

	author.Go("/proposals?unanswered=true").Click("Accept and publish “"+rig.HardTitle+"”?").
		Sees("You cannot take back copies").Click("Make it public, and let findings include it").Sees("Goes with the finding").
		Fill("Add to the discussion", rig.Arabic).Choose("Leave my name off").Click("Post").Sees("You, anonymously").
		Click("No").Sees("You voted no.").Check("open")
	receipt := author.TextOf(".copyable pre")
	assert.Contains(t, author.Click("I see it differently").Path(), "/differently")
	assert.Equal(t, http.StatusOK, author.Status())
	ada.Reload().Sees("would not let go", rig.Arabic)

	id := string(openVotes(c.Founder)[0].ID)
	c.people[2].Vote(id, models.ChoiceYes)
	list := sha256.Sum256([]byte(c.Founder.Page("/proposals/" + id + "/ballots").Expect(http.StatusOK).Text))
	c.Founder.Get("/ledger?subject="+id).Expect(http.StatusOK, hex.EncodeToString(list[:]))
	ada.Reload().Sees("The proposal passed.").Click("State the outcome").
		Fill("What was decided, and what happens next", "It goes out today.").Click("Save the statement").Sees("It goes out today.").Check("closed").
		Click("Find your ballot, and recount").Sees("2 yes, 1 no, 0 abstaining. That agrees with the ledger.", receipt+" No").Check("recount").
		Go("/ledger").Sees("ada opened a vote on accepting a description.").Check("ledger")
}

func TestAnAmendmentAndAnElectionInTheBrowser(t *testing.T) {
	b, c := browser.Start(t), gather(t, 2, rig.WithCharter(`{"about": {"purpose": "To check what AI says about us."}}`))
	member := c.people[1].Window(b)

	member.Go("/charter").Sees("Only members may write descriptions.", "Voice cannot be voted away.").Check("charter").
		Click("Propose an amendment").Check("amend-which").Click("Minorities").Click("Show what would change").Sees("This would change nothing").
		Fill("Backings for each member", "900").Click("Show what would change").Sees("This must be from 1 to 50.").Check("amend").
		Fill("Backings for each member", "3").Click("Show what would change").Click("Change something else").
		Click("Who may do what").Click("Who may write descriptions").Choose("Members, moderators included").Choose("Moderators").Click("Show what would change").
		Sees("Only moderators may write descriptions.", "new members and established members can no longer write descriptions", "back 3 descriptions").
		Fill("Your reasons", "Three is plenty.").Click("Change something else").Click("Minorities").Fill("Backings for each member", "2").Click("Show what would change").
		Sees("back 2 descriptions").Check("review").Click("Change something else").Click("Minorities").Fill("Backings for each member", "3").Click("Open the vote").
		Sees("You changed a setting after the last review.", "back 3 descriptions").
		Click("Open the vote").Sees("Three is plenty.", "Amend the charter on who may do what and minorities?").Click("Yes")
	c.poll(string(openVotes(c.Founder)[0].ID), "y")
	member.Go("/charter").Sees("Version 2", "Only moderators may write descriptions.").Click("History").Sees("back 5 descriptions")

	member.Go("/proposals/new").Click("Elect moderators").Click("Open the vote").Sees("Nobody stands yet.").Click("Stand as a candidate").
		Choose("member1").Click("Cast my ballot").Sees("You approve of 1 candidate.").Check("election")
	approve(c.Founder, string(openVotes(c.Founder)[0].ID), c.people[1])
	member.Reload().Sees("Elected: member1.").
		Go("/moderation").Click("Step down as a moderator").Click("End my term").Sees("You are no longer a moderator.")
}

func TestEveryKindOpensFromItsFormAndARefusalKeepsTheCase(t *testing.T) {
	c := gather(t, 2)
	member, accepted := c.people[1], c.Founder.Describe(nil)
	finding := rig.Publish(accepted, c.people...)
	for _, fields := range []url.Values{
		{"kind": {"publish_finding"}, "description": {accepted}}, {"kind": {"retire_description"}, "description": {accepted}},
		{"kind": {"withdraw_finding"}, "finding": {finding}}, {"kind": {"set_peer_policy"}, "domain": {"other.example"}, "policy": {"allow"}},
		{"kind": {"recall_moderator"}, "member": {string(c.Founder.ID)}}, {"kind": {"remove_member"}, "member": {string(c.Founder.ID)}},
	} {
		form := "/proposals/new?" + fields.Encode()
		for _, path := range []string{"/proposals/new?kind=" + fields.Get("kind"), form} {
			assert.NotContains(t, member.Page(path).Expect(http.StatusOK).Text, i18n.MissingMark, path)
		}
		vote := member.Submit(form, "/proposals", fields).Expect(http.StatusSeeOther).Header.Get("Location")
		assert.NotContains(t, member.Page(vote).Expect(http.StatusOK, "Your ballot").Text, i18n.MissingMark, vote)

		fields.Set("reason", "Words that took an hour")
		member.Submit("/me", "/proposals", fields).Expect(http.StatusConflict, "already under way", "Words that took an hour")
	}
	member.Page("/proposals/new?kind=withdraw_finding&finding=" + finding).Expect(http.StatusSeeOther)
	member.Page("/proposals/new?kind=accept_description&description="+accepted).Expect(http.StatusOK, "not yet accepted")
	member.Page("/proposals/new?kind=nonsense").Expect(http.StatusNotFound)
	c.Practitioner("guest").Page("/charter/amend").Expect(http.StatusForbidden)
}
