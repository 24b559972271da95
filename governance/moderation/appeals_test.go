package moderation_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/descriptions"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestAJuryIsDrawnByLotFromTheUninvolved(t *testing.T) {
	c := convene(t)
	ada, bea, cai, people := c.Founder, c.Member("bea"), c.Member("cai"), c.crowd(5)
	c.act(ada, models.ActSuspend, person(people[0]))
	drawn := map[string]bool{}
	// The chance that one of five is never among three in 19 draws is one in seven million.
	for round := range 19 {
		report := c.report(bea)
		c.complain(cai, report)
		hidden := c.act(ada, models.ActHide, report)
		c.appeal(bea, hidden)
		jury := c.jurors(hidden, append(people, ada, bea, cai)...)
		require.Len(t, jury, 3)
		for _, juror := range jury {
			drawn[juror.Handle] = true
		}
		verdict := models.Verdicts()[round%2]
		Refused(t, c.judge(ada, hidden, verdict), models.KindForbidden)
		require.NoError(t, c.judge(jury[0], hidden, verdict))
		require.Equal(t, models.AppealPending, c.read(bea, hidden).Appeal.State)
		require.NotContains(t, JSON(t, c.read(ada, hidden)), string(verdict))
		require.NoError(t, c.judge(jury[1], hidden, verdict))
		require.Equal(t, verdict == models.VerdictOverturn, c.sees(cai.Actor(), report))
		Refused(t, Err(c.tryToAppeal(bea, hidden)), models.KindConflict)
	}
	assert.Equal(t, map[string]bool{"bystander0": true, "bystander1": true, "bystander2": true, "bystander3": true, "bystander4": true}, drawn,
		"a moderator cannot keep someone off juries by suspending them")
	assert.Zero(t, c.count(&models.Juror{}), "no record of who judged outlives an appeal")
}

func TestWhoComplainedOfAPostStaysOffTheJuryOnItsAuthorsSuspension(t *testing.T) {
	c := convene(t)
	bea, cai, dev := c.Member("bea"), c.Member("cai"), c.Member("dev")
	report := c.report(bea)
	c.complain(cai, report)
	suspension := c.act(c.Founder, models.ActSuspend, report)
	c.appeal(bea, suspension)
	assert.Equal(t, []Person{dev}, c.jurors(suspension, cai, dev))
}

func TestAnAppealWithoutAFullJuryOrAVerdict(t *testing.T) {
	c := convene(t)
	ada, bea := c.Founder, c.Member("bea")
	appealed := func(kind models.ActKind) models.ID { return c.appeal(bea, c.act(ada, kind, c.report(bea))).ID }
	stands := func(id models.ID, appeal models.AppealState, state models.ActState, why string) {
		t.Helper()
		got := c.read(ada, id)
		assert.Equal(t, []string{string(appeal), string(state)}, []string{string(got.Appeal.State), string(got.State)}, why)
	}
	stands(appealed(models.ActSuspend), models.AppealUndecided, models.ActOverturned, "with nobody to judge, an act is reversed")
	stands(appealed(models.ActQuarantine), models.AppealUndecided, models.ActInForce, "but not a quarantine")

	two := c.crowd(2)
	split := appealed(models.ActHide)
	require.Len(t, c.jurors(split, two...), 2, "with too few for a jury, all the uninvolved decide")
	require.NoError(t, c.judge(two[0], split, models.VerdictUphold))
	require.NoError(t, c.judge(two[1], split, models.VerdictOverturn))
	stands(split, models.AppealOverturned, models.ActOverturned, "an even split finds for the appellant")

	lifted := appealed(models.ActHide)
	require.NoError(t, c.lift(ada, lifted))
	stands(lifted, models.AppealMoot, models.ActLifted, "undoing an act dismisses its jury")

	hidden, quarantined := appealed(models.ActHide), appealed(models.ActQuarantine)
	require.NoError(t, c.judge(two[0], hidden, models.VerdictUphold))
	c.Advance(week - time.Hour)
	stands(hidden, models.AppealPending, models.ActInForce, "the jury has seven days")
	c.Advance(time.Hour)
	stands(hidden, models.AppealUndecided, models.ActOverturned, "no verdict in time reverses an act")
	stands(quarantined, models.AppealUndecided, models.ActInForce, "but not a quarantine")
	assert.True(t, c.toldOf(bea, models.NoticeAppealEnded, models.ActPath(hidden)))
}

func TestNobodyUsesUpOrReadsTheAuthorsAppeal(t *testing.T) {
	c := convene(t)
	ada, people := c.Founder, c.crowd(3)
	author, bystander := people[0], people[1]
	description := c.describe(author, descriptions.Draft{Anonymous: true})
	c.publish(description)
	hidden := c.act(ada, models.ActHide, description)

	Refused(t, Err(c.tryToAppeal(ada, hidden)), models.KindForbidden)
	c.appeal(bystander, hidden)
	assert.True(t, c.read(author, hidden).CanAppeal)
	c.appeal(author, hidden)
	Refused(t, Err(c.tryToAppeal(author, hidden)), models.KindConflict)
	Refused(t, Err(c.tryToAppeal(bystander, hidden)), models.KindConflict)

	for _, reader := range []Person{author, ada, people[2]} {
		assert.Equal(t, "I was quoting the AI.", c.read(reader, hidden).Appeal.Statement, reader.Handle)
	}
	assert.Empty(t, c.read(c.Member("later"), hidden).Appeal.Statement)
}
