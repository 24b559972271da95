package moderation_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/governance/moderation"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestActsAreExplainedRecordedAndReversible(t *testing.T) {
	c := convene(t)
	ada, bea, cai, dev := c.Founder, c.Member("bea"), c.Member("cai"), c.Moderator("dev")
	report := c.file(bea, reports.Filing{Audience: models.AudiencePublic})
	Refused(t, Err(c.moderation.Act(t.Context(), ada.Actor(), moderation.Ruling{Kind: models.ActHide, TargetRef: report, Reason: " "})), models.KindInvalid, "reason")
	Refused(t, Err(c.tryToAct(cai, models.ActHide, report)), models.KindForbidden)

	hidden := c.act(ada, models.ActHide, report)
	Refused(t, Err(c.tryToAct(dev, models.ActHide, report)), models.KindConflict)
	assert.False(t, c.sees(cai.Actor(), report))
	Refused(t, Err(c.moderation.Get(t.Context(), cai.Actor(), hidden)), models.KindNotFound)
	assert.True(t, Must(c.reports.Get(t.Context(), bea.Actor(), report.TargetID))(t).Hidden)
	assert.True(t, c.toldOf(bea, models.NoticeActMade, models.ActPath(hidden)))
	assert.Equal(t, "It breaks the code of conduct.", c.read(bea, hidden).Reason)

	quarantined := c.act(dev, models.ActQuarantine, report)
	assert.False(t, c.sees(bea.Actor(), report))
	require.NoError(t, c.lift(ada, quarantined))
	assert.False(t, c.sees(cai.Actor(), report), "the other act is still in force")
	require.NoError(t, c.lift(ada, hidden))
	assert.True(t, c.sees(Visitor, report))

	suspension := c.act(ada, models.ActSuspend, report)
	assert.True(t, bea.Actor().Suspended)
	require.NoError(t, c.lift(ada, suspension))
	assert.False(t, bea.Actor().Suspended)

	Refused(t, c.lift(dev, c.act(ada, models.ActHide, c.report(dev))), models.KindForbidden)
	assert.Subset(t, c.ledger(), []string{
		"ada hid content (Report).", "dev quarantined content (Report).", "ada suspended bea.", "ada undid an act of moderation (Report).",
	})
	assert.NotContains(t, JSON(t, Must(database.All[models.LedgerEntry](c.Read().DB))(t)), "It breaks the code")
}

func TestMergedNamesAreFiledTogetherUntilTheMergeIsUndone(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := conveneOn(t, dialect)
		ada, bea := c.Founder, c.Member("bea")
		file := func(system string, audience models.Audience, tags ...models.Tag) {
			c.file(bea, reports.Filing{Audience: audience, ReportContent: models.ReportContent{System: system, HarmTags: tags}})
		}
		file("Helpr", models.AudienceMembers, "food guess")
		file("Helper", models.AudienceMembers, "diet guess")
		file("Unshared", models.AudiencePrivate)
		assert.Equal(t, []string{"helper", "helpr"}, Must(c.moderation.Names(t.Context(), ada.Actor()))(t).Systems)
		merge := func(kind models.MergeKind, duplicate, original string) (moderation.Act, error) {
			return c.moderation.Merge(t.Context(), ada.Actor(), moderation.Merger{Kind: kind, Duplicate: duplicate, Original: original, Reason: "One thing."})
		}
		count := func(filter reports.Filter) int {
			return len(Must(c.reports.Summaries(t.Context(), bea.Actor(), filter, models.Paging{}))(t).Items)
		}
		helper := reports.Filter{System: "Helper"}

		system := Must(merge(models.MergeSystems, "Helpr", "Helper"))(t).ID
		Must(merge(models.MergeTags, "Food Guess", "diet guess"))(t)
		assert.Equal(t, []int{2, 2}, []int{count(helper), count(reports.Filter{Tag: "diet guess"})})
		file("HELPR", models.AudienceMembers)
		assert.Equal(t, 3, count(helper), "later reports follow the merge")

		Refused(t, Err(merge(models.MergeSystems, "Helper", "Helpr")), models.KindInvalid, "original")
		Refused(t, Err(merge(models.MergeSystems, "ChatGPT", "Helper")), models.KindInvalid, "duplicate")
		assert.True(t, c.read(bea, system).CanAppeal, "a merge concerns every member")
		require.NoError(t, c.lift(ada, system))
		assert.Equal(t, []int{1, 2}, []int{count(helper), count(reports.Filter{System: "Helpr"})})
	})
}

func TestAReversedActCannotSimplyBeRepeated(t *testing.T) {
	c := convene(t)
	ada, dev, bea := c.Founder, c.Moderator("dev"), c.Member("bea")
	reverse := func(id models.ID) {
		c.appeal(bea, id)
		require.NoError(t, c.judge(dev, id, models.VerdictOverturn))
		require.Equal(t, models.ActOverturned, c.read(ada, id).State)
	}
	report := c.report(bea)
	reverse(c.act(ada, models.ActHide, report))
	for _, moderator := range []Person{ada, dev} {
		Refused(t, Err(c.tryToAct(moderator, models.ActHide, report)), models.KindConflict, "reversed on appeal")
	}
	c.revise(bea, report, reports.Patch{HarmTags: &[]models.Tag{"a tag that no jury has read"}})
	reverse(c.act(ada, models.ActHide, report))
	c.addPostscript(bea, report, "Nor has any read this.")
	assert.Contains(t, c.read(ada, c.act(ada, models.ActHide, report)).Content.Text, "Nor has any read this.")

	merger := moderation.Merger{Kind: models.MergeTags, Duplicate: "rude", Original: "curt", Reason: "They mean the same."}
	reverse(Must(c.moderation.Merge(t.Context(), ada.Actor(), merger))(t).ID)
	Refused(t, Err(c.moderation.Merge(t.Context(), ada.Actor(), merger)), models.KindConflict, "reversed on appeal")

	reverse(c.act(ada, models.ActSuspend, person(bea)))
	Refused(t, Err(c.tryToAct(ada, models.ActSuspend, report)), models.KindConflict, "only another moderator")
	require.NoError(t, c.lift(dev, c.act(dev, models.ActSuspend, report)))
	c.Advance(5 * week)
	c.act(ada, models.ActSuspend, report)
}

func (c court) addPostscript(author Person, report models.TargetRef, text string) models.ID {
	return Must(c.reports.AddPostscript(c.t.Context(), author.Actor(), report.TargetID, reports.Afterthought{Feeling: "worse", Text: text}))(c.t).ID
}
