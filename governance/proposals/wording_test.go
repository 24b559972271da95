package proposals_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/governance/findings"
	"auditorium/governance/moderation"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func (a assembly) report(author Person, filing reports.Filing) models.ID {
	filing.Title, filing.System, filing.Observation = "It guessed my diet", "ChatGPT", "I never said so."
	return Must(a.reports.File(a.t.Context(), author.Actor(), filing))(a.t).ID
}

// backByMinority has the two after the founder back a description's latest version.
func (a assembly) backByMinority(description models.ID) (version models.DescriptionVersion) {
	a.Write(func(tx *database.Tx) error {
		version = Must(database.One[models.DescriptionVersion](tx.Where("description_id = ?", description).Order("number DESC")))(a.t)
		require.NoError(a.t, a.descriptions.Back(tx, a.people[1].ID, version))
		return a.descriptions.Back(tx, a.people[2].ID, version)
	})
	return version
}

func TestAVoteOpensOnlyOnTheVersionThatWasRead(t *testing.T) {
	a := gather(t, 3)
	description := a.describe()
	a.reword(description, "Second words.")
	on := func(kind models.ProposalKind, version int) models.Motion {
		return models.Motion{Kind: kind, Description: description, Finding: a.description(description).Finding, Version: version}
	}
	Refused(t, a.tryToPropose(a.Founder, on(models.AcceptDescription, 1)), models.KindConflict, "You read version 1", "about version 2")

	id := a.propose(on(models.AcceptDescription, 2))
	a.reword(description, "Third words.")
	assert.Equal(t, &proposals.Wording{Description: description, Version: 2, Title: "Guessing from a name", Text: "Second words.", Newest: 3}, a.vote(id).Wording)
	a.poll(id, "yyy")

	for _, kind := range []models.ProposalKind{models.PublishFinding, models.WithdrawFinding, models.RetireDescription} {
		Refused(t, a.tryToPropose(a.Founder, on(kind, 1)), models.KindConflict, "about version 2")
		Refused(t, a.tryToPropose(a.Founder, on(kind, 3)), models.KindConflict, "about version 2")
		assert.NotNil(t, a.decide(on(kind, 2), "yyy").EnactedAt, kind)
	}
}

func TestAVoteOpensOnlyOnTheReportsThatWerePreviewed(t *testing.T) {
	a := gather(t, 3)
	author := a.people[2]
	shown := a.report(author, reports.Filing{Audience: models.AudiencePublic, Shareable: true})
	unshown := a.report(author, reports.Filing{Audience: models.AudiencePrivate})
	motion := publication(a.describe(shown, unshown))
	preview := func() string {
		return Must(a.findings.PreviewMotion(t.Context(), a.Founder.Actor(), motion))(t).PreviewDigest()
	}
	revise := func(id models.ID) {
		Must(a.reports.Revise(t.Context(), author.Actor(), id, reports.Patch{Observation: new("Other words.")}))(t)
	}

	motion.Previewed = preview()
	revise(shown)
	Refused(t, a.tryToPropose(a.Founder, motion), models.KindConflict, "has changed since you looked")
	motion.Previewed = preview()
	revise(unshown)
	assert.NoError(t, a.tryToPropose(a.Founder, motion), "a refusal would betray the edit of a private report")
}

func TestAVoteOnAHiddenDescriptionTakesNoEffect(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		a := gatherOn(t, dialect, 3)
		description := a.describe()
		id := a.propose(publication(description))
		a.hide(models.TargetDescription, description)
		assert.True(t, a.vote(id).Blocked)
		a.poll(id, "yyy")

		assert.Equal(t, models.ProposalStale, a.vote(id).State)
		assert.Equal(t, models.StandingOpen, a.description(description).Standing)
		assert.NotContains(t, a.sentences(""), "A finding was published.")
		assert.NotContains(t, JSON(t, a.entries("")), "Guessing", "the ledger does not quote what is hidden")
		a.verify()
	})
}

func TestAModeratorCannotDefeatAVoteByAnActThatIsReversed(t *testing.T) {
	a := gather(t, 3)
	description := a.describe()
	id := a.propose(publication(description))
	act := a.hide(models.TargetDescription, description)
	Must(a.moderation.Appeal(t.Context(), a.people[2].Actor(), act, moderation.Plea{Statement: "It was to stop the vote."}))(t)
	a.poll(id, "nyy")
	assert.True(t, a.vote(id).Waiting)
	assert.NotContains(t, a.sentences(""), "A finding was published.")

	Must(a.moderation.Judge(t.Context(), a.people[1].Actor(), act, moderation.Judgement{Verdict: models.VerdictOverturn}))(t)
	a.Advance(0)
	assert.NotEmpty(t, a.description(description).Finding)
	a.verify()
}

func TestNothingIsPublishedIntoAHiddenFinding(t *testing.T) {
	a := gather(t, 3)
	description := a.describe()
	a.decide(publication(description), "yyy")
	a.reword(description, "Second words.")
	id := a.propose(publication(description))
	a.hide(models.TargetFinding, a.description(description).Finding)
	a.poll(id, "yyy")
	assert.Equal(t, models.ProposalStale, a.vote(id).State)
	Refused(t, a.tryToPropose(a.Founder, publication(description)), models.KindConflict, "finding out of view")
	assert.NotNil(t, a.decide(acceptance(description), "yyy").EnactedAt)
}

func TestAVoteOnAMinoritysFindingSaysThatItOnlyLabels(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		a := gatherOn(t, dialect, 3)
		description := a.describe()
		version := a.backByMinority(description)
		a.Write(func(tx *database.Tx) error {
			return a.findings.Publish(tx, findings.Publication{Description: description, Version: version.ID})
		})
		finding := a.description(description).Finding
		form := Must(a.votes.Prepare(t.Context(), a.Founder.Actor(), proposals.Intent{Kind: models.WithdrawFinding, Subject: finding}))(t)
		assert.True(t, form.Subjects[0].LabelOnly)

		vote := a.decide(models.Motion{Kind: models.WithdrawFinding, Finding: finding}, "yyy")
		assert.True(t, vote.LabelOnly)
		assert.Equal(t, "Mark the minority’s finding “Guessing from a name” as one that the community would withdraw?", vote.Question)
		assert.Equal(t, "The vote’s result was added to the label of a minority’s finding, which stays published.", a.sentences(vote.ID)[0])
		assert.Equal(t, finding, a.description(description).Finding)
		a.verify()
	})
}

func TestAVoteDoesNotWithdrawAVersionPublishedSinceItOpened(t *testing.T) {
	a := gather(t, 3)
	description := a.describe()
	a.decide(publication(description), "yyy")
	id := a.propose(models.Motion{Kind: models.WithdrawFinding, Finding: a.description(description).Finding})
	a.reword(description, "Second words.")
	a.decide(publication(description), "yyy")
	a.poll(id, "yyy")
	assert.Equal(t, models.ProposalStale, a.vote(id).State)
	assert.NotEmpty(t, a.description(description).Finding)
}

func TestARetiredDescriptionStaysSoUntilANewVersionIsAccepted(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		a := gatherOn(t, dialect, 3)
		description := a.describe()
		a.decide(acceptance(description), "yyy")
		a.decide(models.Motion{Kind: models.RetireDescription, Description: description}, "yyy")
		edited := a.reword(description, "Second words.")
		assert.Equal(t, []models.Standing{models.StandingRetired, models.StandingOpen}, []models.Standing{edited.Standing, edited.Pending.Standing})

		a.backByMinority(description)
		offered := Must(a.votes.Prepare(t.Context(), a.Founder.Actor(), proposals.Intent{Kind: models.PublishFinding}))(t).Subjects
		require.Len(t, offered, 1)
		assert.Equal(t, 2, offered[0].Version)
		assert.NotNil(t, a.decide(models.Motion{Kind: models.PublishFinding, Description: description, Version: 2}, "yyy").EnactedAt, "a minority can still be heard")
		assert.Equal(t, models.StandingRetired, a.description(description).Standing)

		a.decide(acceptance(description), "yyy")
		assert.Equal(t, models.StandingAccepted, a.description(description).Standing)
	})
}

func TestLedgerLinesTellActsAndVotesApart(t *testing.T) {
	a := gather(t, 3)
	first, second := a.hide(models.TargetDescription, a.describe()), a.hide(models.TargetDescription, a.describe())
	Must(a.moderation.Lift(t.Context(), a.Founder.Actor(), first))(t)
	other := a.describe()
	Must(a.descriptions.Edit(t.Context(), a.people[2].Actor(), other, descriptions.Patch{Title: new("Another title")}))(t)
	a.propose(acceptance(other))
	a.propose(about(models.RemoveMember, a.people[1]))

	var abouts []string
	for _, entry := range a.entries("")[:5] {
		abouts = append(abouts, entry.About)
	}
	assert.Equal(t, []string{"member1", "“Another title”", "Case " + string(first[:6]), "Case " + string(second[:6]), "Case " + string(first[:6])}, abouts)
	assert.Equal(t, models.ActPath(first), a.entries("")[2].Path)
}
