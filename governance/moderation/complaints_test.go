package moderation_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/governance/moderation"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func (c court) complaintJurors(id models.ID, people ...Person) []Person {
	return slices.DeleteFunc(slices.Clone(people), func(p Person) bool {
		seen, err := c.moderation.Complaint(c.t.Context(), p.Actor(), id)
		return err != nil || seen.Jury == nil
	})
}

func (c court) judgeComplaint(id models.ID, verdict models.Verdict, jurors ...Person) (err error) {
	for i := 0; err == nil && i < len(jurors); i++ {
		err = c.moderation.JudgeComplaint(c.t.Context(), jurors[i].Actor(), id, moderation.ComplaintJudgement{Verdict: verdict})
	}
	return err
}

func TestComplaintsWaitForAModeratorAndHideNothing(t *testing.T) {
	c := convene(t)
	ada, bea, people := c.Founder, c.Member("bea"), c.crowd(4)
	report := c.report(bea)
	for _, complainant := range append(people, people[0]) {
		c.complain(complainant, report)
	}
	assert.True(t, c.sees(people[0].Actor(), report))
	queue := c.queue(ada)
	require.Len(t, queue, 4, "a second complaint about the same words replaces the first")
	assert.NotContains(t, JSON(t, queue), "bystander")

	Refused(t, Err(c.tryToComplain(Visitor, report)), models.KindUnauthenticated)
	Refused(t, Err(c.tryToComplain(ada.Actor(), c.file(bea, reports.Filing{Audience: models.AudiencePrivate}))), models.KindNotFound)
	Refused(t, Err(c.tryToComplain(c.Practitioner("guest").Actor(), report)), models.KindNotFound)
	Refused(t, Err(c.tryToComplain(bea.Actor(), models.TargetRef{TargetKind: "rumour", TargetID: report.TargetID})), models.KindInvalid, "target_kind")
	Refused(t, Err(c.moderation.Queue(t.Context(), bea.Actor(), models.Paging{})), models.KindForbidden)

	require.NoError(t, c.moderation.Dismiss(t.Context(), ada.Actor(), queue[0].ID))
	assert.Len(t, c.queue(ada), 3)
	c.act(ada, models.ActHide, report)
	assert.Empty(t, c.queue(ada), "an act answers every complaint about its target")

	for range 20 {
		c.complain(bea, c.report(people[0]))
	}
	Refused(t, Err(c.tryToComplain(bea.Actor(), person(ada))), models.KindRateLimited, "20 complaints a day")
}

func TestAComplainantLearnsTheItemAndTheOutcome(t *testing.T) {
	c := convene(t)
	ada, bea, cai, guest := c.Founder, c.Member("bea"), c.Member("cai"), c.Practitioner("guest")
	left, hidden, third := c.report(bea), c.report(bea), c.file(bea, reports.Filing{Audience: models.AudiencePublic})
	ofLeft, ofHidden, ofThird, guests := c.complain(cai, left), c.complain(cai, hidden), c.complain(cai, third), c.complain(guest, third)
	assert.Equal(t, models.ComplaintWithModerators, ofLeft.State)
	Refused(t, Err(c.moderation.Complaint(t.Context(), bea.Actor(), ofLeft.ID)), models.KindNotFound)

	require.NoError(t, c.moderation.Dismiss(t.Context(), ada.Actor(), ofLeft.ID))
	assert.True(t, c.toldOf(cai, models.NoticeComplaintAnswered, models.FiledComplaintPath(ofLeft.ID)))
	dismissed := c.complaint(cai, ofLeft.ID)
	assert.Equal(t, []string{"dismissed", "It guessed my diet"}, []string{string(dismissed.State), dismissed.Content.Title})

	act := c.act(ada, models.ActHide, hidden)
	upheld := c.complaint(cai, ofHidden.ID)
	assert.Equal(t, []string{"acted_on", "hide", "It names someone."}, []string{string(upheld.State), string(upheld.Act), upheld.Reason})
	assert.Equal(t, moderation.Content{Kind: models.TargetReport, ID: hidden.TargetID, Gone: true}, upheld.Content, "having complained is no way to read what is hidden")
	require.NoError(t, c.lift(ada, act))
	assert.Equal(t, models.ActLifted, c.complaint(cai, ofHidden.ID).ActState)

	c.act(ada, models.ActSuspend, third)
	assert.Equal(t, models.ActSuspend, c.complaint(cai, ofThird.ID).Act)
	assert.Equal(t, models.ComplaintAnswered, c.complaint(guest, guests.ID).State, "a guest is not told of a sanction on a member")
	assert.Len(t, Must(c.moderation.OwnComplaints(t.Context(), cai.Actor(), models.Paging{}))(t).Items, 3)
}

func TestAComplaintAboutAModeratorGoesToAnother(t *testing.T) {
	c := convene(t)
	ada, dev, cai := c.Founder, c.Moderator("dev"), c.Member("cai")
	signed, anonymous := c.report(ada), c.file(ada, reports.Filing{Anonymous: true})
	for _, target := range []models.TargetRef{person(ada), signed, anonymous} {
		complaint := c.complain(cai, target)
		assert.Equal(t, models.ComplaintWithModerators, complaint.State)
		Refused(t, Err(c.moderation.Complaint(t.Context(), ada.Actor(), complaint.ID)), models.KindNotFound)
		Refused(t, c.moderation.Dismiss(t.Context(), ada.Actor(), complaint.ID), models.KindNotFound)
	}
	assert.Empty(t, c.queue(ada))
	assert.Empty(t, c.notices(ada))

	require.NoError(t, c.lift(ada, c.act(ada, models.ActHide, signed)))
	Refused(t, Err(c.tryToAct(ada, models.ActHide, anonymous)), models.KindForbidden, "This concerns you")
	assert.Len(t, c.queue(dev), 3, "nor is a complaint answered by hiding one's own words for a moment")
}

func TestAJuryHearsAComplaintAboutTheOnlyModerator(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := conveneOn(t, dialect)
		ada, cai, people := c.Founder, c.Member("cai"), c.crowd(3)
		report := c.report(ada)
		complaint := c.complain(cai, report)
		assert.Equal(t, models.ComplaintWithJury, complaint.State)
		require.Equal(t, people, c.complaintJurors(complaint.ID, append(people, ada, cai)...))
		assert.Equal(t, 1, Must(database.Count(moderation.ComplaintVerdictsOwed(c.Read(), people[0].Actor())))(t))
		Refused(t, c.judgeComplaint(complaint.ID, models.VerdictDismiss, ada), models.KindNotFound)
		Refused(t, c.judgeComplaint(complaint.ID, models.VerdictUphold, cai), models.KindNotFound)
		Refused(t, c.judgeComplaint(complaint.ID, models.VerdictOverturn, people[0]), models.KindInvalid, "verdict")
		Refused(t, Err(c.moderation.Complain(t.Context(), cai.Actor(), moderation.Grievance{TargetRef: report, Reason: "Another charge."})), models.KindConflict)
		stale := moderation.ComplaintJudgement{Verdict: models.VerdictDismiss, Shown: c.complaint(people[0], complaint.ID).Shown}
		c.rewrite(ada, report, polite)
		Refused(t, c.moderation.JudgeComplaint(t.Context(), people[0].Actor(), complaint.ID, stale), models.KindConflict, "has changed")

		require.NoError(t, c.judgeComplaint(complaint.ID, models.VerdictUphold, people[0]))
		assert.True(t, c.sees(cai.Actor(), report))
		require.NoError(t, c.judgeComplaint(complaint.ID, models.VerdictUphold, people[1]))
		assert.False(t, c.sees(cai.Actor(), report))
		assert.Equal(t, models.ActHide, c.complaint(cai, complaint.ID).Act)
		assert.Equal(t, []string{"A jury hid content (Report)."}, c.ledger())
		assert.Zero(t, c.count(&models.ComplaintJuror{}), "no record of who judged outlives the case")

		act := Must(c.moderation.Concerning(t.Context(), ada.Actor(), models.Paging{}))(t).Items[0]
		assert.True(t, act.ByJury && act.CanAppeal)
		assert.NotContains(t, JSON(t, act), "It names someone.")
		Refused(t, c.lift(ada, act.ID), models.KindForbidden)
	})
}

func TestAJuryPutsAModeratorsRecallToTheMembers(t *testing.T) {
	c := convene(t)
	ada, cai, dev, juror := c.Founder, c.Member("cai"), c.Member("dev"), c.Member("juror")
	first, second := c.complain(cai, person(ada)), c.complain(dev, person(ada))
	require.NoError(t, c.judgeComplaint(first.ID, models.VerdictUphold, dev, juror))
	require.NoError(t, c.judgeComplaint(second.ID, models.VerdictUphold, juror))

	assert.Equal(t, models.ComplaintRecall, c.complaint(dev, second.ID).State)
	assert.True(t, ada.Actor().IsModerator())
	votes := Must(database.All[models.Proposal](c.Read().DB))(t)
	require.Len(t, votes, 1)
	assert.Equal(t, []string{"recall_moderator", string(ada.ID)}, []string{string(votes[0].Kind), string(votes[0].SubjectID)})
	assert.Contains(t, c.ledger(), "A jury upheld a complaint about the moderator ada, and put their recall to the members.")
}

func TestNobodyShopsForAJury(t *testing.T) {
	c := convene(t)
	cai, two := c.Member("cai"), c.crowd(2)
	report := c.report(c.Founder)
	first := c.complain(cai, report)
	require.NoError(t, c.judgeComplaint(first.ID, models.VerdictUphold, two[0]))
	require.NoError(t, c.judgeComplaint(first.ID, models.VerdictDismiss, two[1]))
	assert.Equal(t, models.ComplaintDismissed, c.complaint(cai, first.ID).State, "an even split changes nothing")

	again := c.complain(cai, report)
	assert.Equal(t, models.ComplaintUnheard, again.State)
	c.Advance(38 * 24 * time.Hour)
	assert.Equal(t, models.ComplaintWithJury, c.complaint(cai, again.ID).State)
}

func TestWithNoModeratorAComplaintWaitsForAJuryAndSaysSo(t *testing.T) {
	c := convene(t)
	bea := c.Member("bea")
	c.Advance(366 * 24 * time.Hour)
	require.False(t, c.Founder.Actor().IsModerator())
	report := c.report(bea)
	ofReport, ofPerson := c.complain(c.Founder, report), c.complain(c.Founder, person(bea))
	assert.Equal(t, models.ComplaintUnheard, ofReport.State, "everyone is involved")

	juror := c.Member("juror")
	c.Advance(0)
	require.NoError(t, c.judgeComplaint(ofPerson.ID, models.VerdictUphold, juror))
	assert.True(t, bea.Actor().Suspended)

	c.Advance(week)
	Refused(t, c.judgeComplaint(ofReport.ID, models.VerdictUphold, juror), models.KindNotFound)
	assert.Equal(t, models.ComplaintUnheard, c.complaint(c.Founder, ofReport.ID).State, "with no verdict nothing is hidden")
	assert.Zero(t, c.count(&models.ComplaintJuror{}))
	assert.Len(t, c.queue(c.Moderator("heir")), 1)
}

func TestAJuryDoesNotShowThatTheOnlyModeratorWroteAnonymousWords(t *testing.T) {
	c := convene(t)
	bea, cai := c.Member("bea"), c.Member("cai")
	c.crowd(1)
	moderators, members := c.complain(cai, c.file(c.Founder, reports.Filing{Anonymous: true})), c.complain(cai, c.file(bea, reports.Filing{Anonymous: true}))
	states := func() []models.ComplaintState {
		return []models.ComplaintState{c.complaint(cai, moderators.ID).State, c.complaint(cai, members.ID).State}
	}
	c.Advance(week - time.Hour)
	assert.Equal(t, []models.ComplaintState{models.ComplaintWithModerators, models.ComplaintWithModerators}, states())
	c.Advance(time.Hour)
	assert.Equal(t, []models.ComplaintState{models.ComplaintWithJury, models.ComplaintWithJury}, states())

	queue := c.queue(c.Founder)
	require.Len(t, queue, 1)
	assert.Equal(t, members.ID, queue[0].ID)
}
