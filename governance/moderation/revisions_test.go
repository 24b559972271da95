package moderation_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/descriptions"
	"auditorium/audit/discussion"
	"auditorium/audit/reports"
	"auditorium/governance/moderation"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

const abusive, polite = "Abusive words.", "Polite words."

func (c court) abusiveReport(author Person) models.TargetRef {
	return c.file(author, reports.Filing{Audience: models.AudiencePublic, ReportContent: models.ReportContent{Observation: abusive}})
}

func (c court) rewrite(author Person, report models.TargetRef, words string) {
	c.revise(author, report, reports.Patch{Observation: &words})
}

func (c court) keptTexts() []string {
	return Must(database.Column[string](c.Read().Model(&models.KeptRevision{}), "text"))(c.t)
}

func wordings(content moderation.Content) []string {
	texts := []string{content.Text}
	for _, revision := range content.Later {
		texts = append(texts, revision.Text)
	}
	return texts
}

func TestTheQueueAndTheJuryReadTheWordsComplainedOf(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := conveneOn(t, dialect)
		ada, bea, cai, juror := c.Founder, c.Member("bea"), c.Member("cai"), c.Member("juror")
		report := c.abusiveReport(bea)
		complaint := c.complain(cai, report)
		c.rewrite(bea, report, polite)
		assert.Equal(t, []string{abusive, polite}, wordings(c.queue(ada)[0].Content))
		assert.Equal(t, []string{abusive, polite}, wordings(Must(c.moderation.Content(t.Context(), ada.Actor(), report))(t)))
		assert.Equal(t, []string{polite}, wordings(Must(c.moderation.Content(t.Context(), cai.Actor(), report))(t)))
		assert.Equal(t, []string{polite}, wordings(c.complaint(cai, complaint.ID).Content))

		act := c.act(ada, models.ActHide, report)
		c.rewrite(bea, report, "What a reversal would bring back.")
		c.appeal(bea, act)
		for _, reader := range []Person{juror, ada, bea} {
			content := c.read(reader, act).Content
			assert.Equal(t, []string{abusive, polite, "What a reversal would bring back."}, wordings(content), reader.Handle)
			assert.True(t, content.Edited && content.Later[1].Current && !content.Later[0].Current)
		}

		require.NoError(t, c.judge(juror, act, models.VerdictOverturn))
		assert.Empty(t, c.keptTexts(), "nothing is kept once the case is over")
		assert.True(t, c.read(ada, act).Content.Removed)
	})
}

func TestAKeptRevisionIsNotShownToEveryMemberWhoCanAppeal(t *testing.T) {
	c := convene(t)
	bea, cai := c.Member("bea"), c.Member("cai")
	description := c.describe(bea, descriptions.Draft{})
	c.publish(description)
	c.complain(cai, description)
	Must(c.descriptions.Edit(t.Context(), bea.Actor(), description.TargetID, descriptions.Patch{Text: new(polite)}))(t)
	act := c.act(c.Founder, models.ActHide, description)
	assert.Len(t, c.read(c.Founder, act).Content.Later, 1)
	assert.NotContains(t, JSON(t, c.read(cai, act)), "It infers a diet.")

	c.act(c.Founder, models.ActQuarantine, description)
	assert.NotContains(t, JSON(t, c.read(bea, act)), "It infers a diet.", "nor to its author, once it is quarantined")
}

func TestTakingWordsBackRemovesWhatWasKeptAndTheCaseSaysSo(t *testing.T) {
	narrow := func(audiences ...models.Audience) func(court, Person, models.TargetRef) {
		return func(c court, author Person, report models.TargetRef) {
			for _, audience := range audiences {
				c.revise(author, report, reports.Patch{Audience: &audience})
			}
		}
	}
	for way, takeBack := range map[string]func(court, Person, models.TargetRef){
		"withdrawn": func(c court, author Person, report models.TargetRef) {
			require.NoError(c.t, c.reports.Withdraw(c.t.Context(), author.Actor(), report.TargetID))
		},
		"made private":          narrow(models.AudiencePrivate),
		"narrowed to members":   narrow(models.AudienceMembers),
		"private, then widened": narrow(models.AudiencePrivate, models.AudiencePublic),
	} {
		t.Run(way, func(t *testing.T) {
			c := convene(t)
			ada, bea, cai := c.Founder, c.Member("bea"), c.Member("cai")
			complained, hidden := c.abusiveReport(bea), c.abusiveReport(bea)
			c.complain(cai, complained)
			act := c.act(ada, models.ActHide, hidden)
			require.Equal(t, []string{abusive, abusive}, c.keptTexts())
			for _, report := range []models.TargetRef{complained, hidden} {
				c.rewrite(bea, report, polite)
				takeBack(c, bea, report)
			}
			for _, content := range []moderation.Content{c.queue(ada)[0].Content, c.read(ada, act).Content} {
				assert.NotContains(t, JSON(t, content), abusive, "even before the sweep")
				assert.True(t, content.Removed)
			}
			c.Advance(0)
			assert.Empty(t, c.keptTexts())
		})
	}
}

func TestWhatWasKeptGoesWithAWithdrawnPartOfIt(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := conveneOn(t, dialect)
		ctx, bea, cai := t.Context(), c.Member("bea"), c.Member("cai")
		report := c.report(bea)
		postscript := c.addPostscript(bea, report, abusive)
		c.complain(cai, report)
		require.NoError(t, c.reports.WithdrawPostscript(ctx, bea.Actor(), c.addPostscript(bea, report, "One that was never kept.")))
		require.Len(t, c.keptTexts(), 1)
		require.NoError(t, c.reports.WithdrawPostscript(ctx, bea.Actor(), postscript))
		assert.Empty(t, c.keptTexts(), "a postscript")

		comment := Must(c.discussion.Write(ctx, bea.Actor(), report.TargetID, discussion.Remark{Text: abusive}))(t).ID
		c.complain(cai, models.TargetRef{TargetKind: models.TargetComment, TargetID: comment})
		c.Advance(0)
		require.Len(t, c.keptTexts(), 1)
		require.NoError(t, c.discussion.Withdraw(ctx, bea.Actor(), comment))
		c.Advance(0)
		assert.Empty(t, c.keptTexts(), "a comment, whose marker stays")

		description := c.describe(bea, descriptions.Draft{})
		c.publish(description)
		Must(c.descriptions.Edit(ctx, bea.Actor(), description.TargetID, descriptions.Patch{Text: new(abusive)}))(t)
		c.complain(cai, description)
		require.Len(t, c.keptTexts(), 1)
		require.NoError(t, c.descriptions.Withdraw(ctx, bea.Actor(), description.TargetID))
		assert.Empty(t, c.keptTexts(), "a version of a description that stays")
	})
}

func TestDestroyingADescriptionDestroysWhatWasKeptOfItsFinding(t *testing.T) {
	c := convene(t)
	description := c.describe(c.Member("bea"), descriptions.Draft{})
	c.complain(c.Member("cai"), c.publish(description))
	require.NoError(t, c.moderation.PurgeAsOperator(t.Context(), c.act(c.Founder, models.ActQuarantine, description)))
	assert.Empty(t, c.keptTexts())
}

func TestNobodyComplainsOfOrRulesOnWordsThatTheyHaveNotRead(t *testing.T) {
	c := convene(t)
	ctx, ada, bea, cai := t.Context(), c.Founder.Actor(), c.Member("bea"), c.Member("cai")
	report, edits := c.report(bea), ""
	// refusedOnlyIfChanged shows the words, has them edited, and then does the same with no edit.
	refusedOnlyIfChanged := func(show func() string, send func(shown string) error) {
		t.Helper()
		shown := show()
		edits += "More. "
		c.rewrite(bea, report, edits)
		Refused(t, send(shown), models.KindConflict, "has changed since you read it")
		require.NoError(t, send(show()))
	}
	revision := func() string { return Must(c.moderation.Content(ctx, ada, report))(t).Revision }

	refusedOnlyIfChanged(revision, func(shown string) error {
		return Err(c.moderation.Complain(ctx, cai.Actor(), moderation.Grievance{TargetRef: report, Reason: "Rude.", Revision: shown}))
	})
	refusedOnlyIfChanged(func() string { return c.queue(c.Founder)[0].Shown }, func(shown string) error {
		return c.moderation.DismissAsShown(ctx, ada, c.queue(c.Founder)[0].ID, shown)
	})
	assert.Empty(t, c.keptTexts(), "a dismissal ends the case")
	var act moderation.Act
	refusedOnlyIfChanged(revision, func(shown string) (err error) {
		act, err = c.moderation.Act(ctx, ada, moderation.Ruling{Kind: models.ActHide, TargetRef: report, Reason: "Rude.", Revision: shown})
		return err
	})
	juror := c.crowd(2)[0]
	c.appeal(bea, act.ID)
	refusedOnlyIfChanged(func() string { return c.read(juror, act.ID).Shown() }, func(shown string) error {
		return Err(c.moderation.Judge(ctx, juror.Actor(), act.ID, moderation.Judgement{Verdict: models.VerdictUphold, Shown: shown}))
	})
	refusedOnlyIfChanged(func() string { return c.read(c.Founder, act.ID).Content.Current }, func(shown string) error {
		return Err(c.moderation.LiftAsShown(ctx, ada, act.ID, shown))
	})
}
