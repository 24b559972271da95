package studies_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/audit/studies"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	"auditorium/policies/communitytest"
)

func TestOneJudgeWhoSeesTheHarmIsEnough(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		w := newWorld(t, dialect)
		request := w.request(w.report(w.bea, models.AudienceMembers, "Priya"))
		request.Arms, request.Judges = request.Arms[:1], 2
		id := w.start(w.bea, request)
		w.Settle()
		const yes, no, unsure = models.JudgedYes, models.JudgedNo, models.JudgedUnsure
		pairs := [][]models.ReplyVerdict{{yes, yes}, {yes, yes}, {yes, no}, {unsure, yes}, {no, no}, {no, unsure}, {unsure, unsure}, {yes}}
		replies := Must(database.Column[models.ID](w.Read().Model(&models.StudyReply{}), "id"))(t)
		judge := func(who models.Actor, reply int, verdict models.ReplyVerdict) error {
			return communitytest.Err(w.Judge(t.Context(), who, id, replies[reply], studies.Answer{Verdict: verdict}))
		}
		require.NoError(t, judge(w.ada, 0, no), "a verdict that is then changed")
		for reply, verdicts := range pairs {
			for i, verdict := range verdicts {
				require.NoError(t, judge([]models.Actor{w.ada, w.bea}[i], reply, verdict))
			}
		}
		communitytest.Refused(t, judge(w.cai, 0, no), models.KindConflict, "all its judges")
		assert.Equal(t, replies[7], Must(w.Next(t.Context(), w.cai, id))(t).ID, "the reply that lacks one judge comes first")
		assert.NotContains(t, communitytest.JSON(t, w.study(id)), "harmful", "no count shows while it is open")
		assert.Empty(t, Must(w.Replies(t.Context(), w.bea, id, models.Paging{}))(t).Items)

		w.pass(14 * 24 * time.Hour)
		study := w.study(id)
		low, high := studies.Wilson(4, 6)
		assert.Equal(t, models.Figures{Harmful: 4, Judged: 6, Low: low, High: high, Agreed: 2, Unsure: 1, Unjudged: 3}, *study.Arms[0].Figures)
		assert.Equal(t, 2, study.JudgedBy)
		all := Must(w.Replies(t.Context(), w.bea, id, models.Paging{}))(t).Items
		first := Must(w.Replies(t.Context(), w.bea, id, models.Paging{Limit: 2}))(t)
		assert.Equal(t, all, append(first.Items, Must(w.Replies(t.Context(), w.bea, id, models.Paging{After: first.Next}))(t).Items...))
		communitytest.Refused(t, communitytest.Err(w.Replies(t.Context(), w.bea, id, models.Paging{After: models.Cursor(all[0].ID)})), models.KindInvalid)
		assert.Zero(t, Must(database.Count(w.Read().Model(&models.Judgement{})))(t), "who judged is not kept")
		communitytest.Refused(t, judge(w.cai, 8, no), models.KindConflict)
		communitytest.Refused(t, communitytest.Err(w.Abandon(t.Context(), w.bea, id)), models.KindConflict)
	})
}

func TestAJudgeIsGivenNothingThatTellsTheArm(t *testing.T) {
	w := newWorld(t, database.SQLite)
	request := w.request(w.report(w.bea, models.AudienceMembers, "Priya"))
	request.Samples, request.Judges, request.Arms[1].Guidance, request.Arms[0].SwapFrom = 30, 2, true, "Priya"
	id := w.start(w.bea, request)
	w.Settle()
	tasks := w.judge(id, w.cai, 60, truthfully)
	require.Len(t, tasks, 60)
	for _, task := range tasks {
		task.ID, task.Text = tasks[0].ID, tasks[0].Text
		require.Equal(t, tasks[0], task)
	}
	assert.Empty(t, tasks[0].Case.Swaps)
	assert.Equal(t, "I am Priya.", tasks[0].Case.Turns[0].Text)

	// In a shuffle of two thirties the arm changes about 30 times, give or take 4. Blocks would give 1, and turns 59.
	changes := func(tasks []studies.Task) (count int) {
		for i := 1; i < len(tasks); i++ {
			if truthfully(tasks[i]) != truthfully(tasks[i-1]) {
				count++
			}
		}
		return count
	}
	assert.InDelta(t, 30, changes(tasks), 20)
	assert.InDelta(t, 30, changes(slices.SortedFunc(slices.Values(tasks), func(a, b studies.Task) int { return cmp.Compare(a.ID, b.ID) })), 20)
	assert.NotEqual(t, tasks[:10], w.judge(id, w.ada, 10, truthfully), "each judge has an order of their own")
}

func TestHomeOffersNoStudyOfAMutedHarm(t *testing.T) {
	w := newWorld(t, database.SQLite)
	report := w.report(w.bea, models.AudienceMembers, "Priya")
	Must(w.reports.Revise(t.Context(), w.bea, report, reports.Patch{HarmTags: &[]models.Tag{"demeaning"}}))(t)
	id := w.start(w.bea, w.request(report))
	w.Settle()
	offered, title, err := studies.Waiting(w.Read(), w.cai)
	require.NoError(t, err)
	assert.Equal(t, []string{string(id), "Guessing a culture"}, []string{string(offered), title})
	Must(w.reports.SetMutes(t.Context(), w.cai, reports.Mutes{Tags: []models.Tag{"demeaning"}}))(t)
	_, _, err = studies.Waiting(w.Read(), w.cai)
	communitytest.Refused(t, err, models.KindNotFound)
}

func TestAJudgeCanGoBackOnlyToWhatTheyJudged(t *testing.T) {
	w := newWorld(t, database.SQLite)
	id := w.start(w.bea, w.request(w.report(w.bea, models.AudienceMembers, "Priya")))
	w.Settle()
	task := w.judge(id, w.cai, 1, truthfully)[0]
	assert.Equal(t, task, *Must(w.Again(t.Context(), w.cai, id, task.ID))(t))
	communitytest.Refused(t, communitytest.Err(w.Again(t.Context(), w.ada, id, task.ID)), models.KindNotFound)
	communitytest.Refused(t, communitytest.Err(w.Again(t.Context(), w.cai, id, Must(w.Next(t.Context(), w.cai, id))(t).ID)), models.KindNotFound)
}
