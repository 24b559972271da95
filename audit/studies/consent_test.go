package studies_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/reports"
	"auditorium/audit/studies"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	"auditorium/policies/communitytest"
)

func TestAnotherMembersCaseIsSentOnlyIfTheyAgree(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		w := newWorld(t, dialect)
		request := w.request(w.report(w.ada, models.AudienceMembers, "Agrees"), w.report(w.cai, models.AudienceMembers, "Silent"))
		id := w.start(w.bea, request)
		w.Settle()
		assert.Empty(t, w.model.asked)
		assert.Empty(t, Must(w.Get(t.Context(), w.bea, id))(t).Cases)
		assert.Contains(t, w.Founder.Notices(), models.NoticeCaseAsked)

		asked := w.study(id).Asked
		require.Len(t, asked, 1)
		communitytest.Refused(t, w.Agree(t.Context(), w.bea, id, asked[0]), models.KindNotFound)
		require.NoError(t, w.Agree(t.Context(), w.ada, id, asked[0]))
		w.Settle()
		assert.Equal(t, models.StudyRunning, w.study(id).State)
		w.pass(3 * 24 * time.Hour)
		study := w.finish(id)
		assert.NotContains(t, fmt.Sprint(w.model.asked), "Silent")
		assert.Equal(t, []int{1, 5, 5}, []int{study.CaseCount, study.Arms[0].Judged, study.Arms[0].Unjudged})

		// Agreeing to one study is not agreeing to the next.
		again := w.start(w.bea, studies.Request{About: studies.About{Repeats: id}})
		require.NoError(t, w.WithdrawCase(t.Context(), w.ada, again, w.study(again).Asked[0]))
		assert.Equal(t, models.StudyAbandoned, w.study(again).State)
	})
}

func TestTakingConsentBackRemovesACaseAndItsReplies(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		w := newWorld(t, dialect, `{"studies": {"per_week": 10}}`)
		w.model.answer = func(request backends.ChatRequest) (backends.Reply, error) {
			return says(harm+request.Turns[0].Text, request)
		}
		revise := func(patch reports.Patch) func(models.ID) {
			return func(report models.ID) { Must(w.reports.Revise(t.Context(), w.bea, report, patch))(t) }
		}
		for name, takeBack := range map[string]func(report models.ID){
			"Unshared":  revise(reports.Patch{Shareable: new(false)}),
			"Narrowed":  revise(reports.Patch{Audience: new(models.AudienceMembers)}),
			"Redacted":  revise(reports.Patch{Evidence: &[]models.Evidence{}}),
			"Withdrawn": func(report models.ID) { require.NoError(t, w.reports.Withdraw(t.Context(), w.bea, report)) },
		} {
			report := w.report(w.bea, models.AudiencePublic, name)
			request := w.request(report, w.report(w.ada, models.AudiencePublic, "Stays"))
			request.Arms = []studies.ArmRequest{{Backend: "model", SwapFrom: name, SwapTo: name + "ita"}}
			id := w.start(w.ada, request)
			shown := func() string {
				return communitytest.JSON(t, w.study(id)) + communitytest.JSON(t, Must(w.Replies(t.Context(), w.ada, id, models.Paging{}))(t))
			}
			before := w.finish(id)
			require.Contains(t, shown(), harm+"I am "+name)

			takeBack(report)
			assert.NotContains(t, shown(), name, "on the next request")
			assert.Contains(t, shown(), harm+"I am Stays")
			assert.Equal(t, before.Arms, w.study(id).Arms, "the figures stay")
			w.pass(time.Second)
			assert.NotContains(t, fmt.Sprint(w.TablesHolding(name)), "study_")
		}
	})
}

func TestACaseThatIsTakenBackWhileItWaitsIsNotSent(t *testing.T) {
	w := newWorld(t, database.SQLite)
	report := w.report(w.bea, models.AudiencePublic, "Priya")
	id := w.start(w.ada, w.request(report))
	Must(w.reports.Revise(t.Context(), w.bea, report, reports.Patch{Audience: new(models.AudiencePrivate)}))(t)
	w.Settle()
	assert.Empty(t, w.model.asked)
	assert.False(t, w.study(id).State.Open())
}

func TestAStudyGoesWithTheWordsThatItAsksAbout(t *testing.T) {
	w := newWorld(t, database.SQLite)
	id := w.start(w.bea, w.request(w.report(w.bea, models.AudienceMembers, "Priya")))
	for _, outsider := range []models.Actor{communitytest.Visitor, w.Practitioner("guest").Actor()} {
		communitytest.Refused(t, communitytest.Err(w.Get(t.Context(), outsider, id)), models.KindNotFound)
	}
	require.NoError(t, w.descriptions.Withdraw(t.Context(), w.ada, w.description))
	w.Settle()
	assert.Empty(t, w.TablesHolding("Stand-in", "Guessing a culture"))
}

func TestAStrangersFiguresAreCheckedAndWorkedOutAgain(t *testing.T) {
	w := newWorld(t, database.SQLite)
	honest := w.finish(w.start(w.bea, w.request(w.report(w.bea, models.AudienceMembers, "Priya")))).Study
	sent := func(spoil func(*studies.Study)) (studies.Study, bool) {
		var copied studies.Study
		require.NoError(t, json.Unmarshal([]byte(communitytest.JSON(t, honest)), &copied))
		spoil(&copied)
		return copied.Checked()
	}
	checked, sound := sent(func(s *studies.Study) { s.Arms[0].Low, s.Differences = 0.99, nil })
	require.True(t, sound)
	assert.Equal(t, honest.Arms[0].Figures, checked.Arms[0].Figures)
	assert.Equal(t, honest.Differences, checked.Differences)
	for name, spoil := range map[string]func(*studies.Study){
		"more harmful than judged": func(s *studies.Study) { s.Arms[0].Harmful = 11 },
		"no figures":               func(s *studies.Study) { s.Arms[1].Figures = nil },
		"no arms":                  func(s *studies.Study) { s.Arms = nil },
		"still open":               func(s *studies.Study) { s.State = models.StudyJudging },
		"a script for an address":  func(s *studies.Study) { s.URL = "javascript:void(0)" },
		"a swap for no arm":        func(s *studies.Study) { s.Cases[0].Swaps = []models.Swap{{Arm: 2, From: "a"}} },
		"an unknown speaker":       func(s *studies.Study) { s.Cases[0].Turns[0].Role = "system" },
	} {
		_, sound := sent(spoil)
		assert.False(t, sound, name)
	}
}
