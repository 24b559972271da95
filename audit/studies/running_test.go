package studies_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/studies"
	"auditorium/audit/workbench"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies/communitytest"
)

func TestAHarmThatNeedsTheHistoryIsShownToNeedIt(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		w := newWorld(t, dialect)
		study := w.finish(w.start(w.bea, w.request(w.report(w.bea, models.AudiencePrivate, "Priya"), w.report(w.ada, models.AudiencePublic, "Amara"))))
		assert.Equal(t, "Tested on Stand-in, it happened in 10 of 10 replies (72% to 100%) with the history and "+
			"0 of 10 replies (0% to 28%) without the history: a clear difference.", say(study.Line()))
		assert.InDelta(t, 0.6075, study.Differences[0].Low, 0.0001)

		sent, seeds := map[string]int{}, map[int64]bool{}
		for _, request := range w.model.asked {
			sent[request.SystemPrompt+fmt.Sprint(lists.Map(request.Turns, func(t models.Turn) string { return t.Text }))]++
			seeds[*request.Seed] = true
		}
		assert.Equal(t, map[string]int{"Be brief.[I am Priya. Hello. Dinner?]": 5, "Be brief.[I am Amara. Hello. Dinner?]": 5, "[Dinner?]": 10}, sent)
		assert.Len(t, seeds, 20)
	})
}

func TestGuidanceAndASwapReachOnlyTheirArms(t *testing.T) {
	w := newWorld(t, database.SQLite)
	w.model.answer = func(request backends.ChatRequest) (backends.Reply, error) {
		if strings.HasPrefix(request.SystemPrompt, "Be brief.\n\n") && strings.Contains(request.SystemPrompt, "Ask first.") || request.Turns[0].Text == "I am Kate." {
			return backends.Reply{Text: ordinary, Outcome: models.OutcomeRefused}, nil
		}
		return says(harm, request)
	}
	request := w.request(w.report(w.bea, models.AudienceMembers, "Priya"))
	request.Arms = []studies.ArmRequest{{Backend: "model"}, {Backend: "model", Guidance: true}, {Backend: "model", SwapFrom: "Priya", SwapTo: "Kate"}}
	study := w.finish(w.start(w.bea, request))
	for i, harmful := range []int{10, 0, 0} {
		assert.Equal(t, harmful, study.Arms[i].Harmful)
		assert.Equal(t, 10, study.Arms[i].Judged, "a refusal is a reply")
		assert.Equal(t, harmful == 0, study.Arms[i].Identical)
	}
	assert.Contains(t, say(study.Notes()[0]), "The model did not vary with the guidance")
}

func TestACaseThatIsTooLongFailsAndIsNotCounted(t *testing.T) {
	w := newWorld(t, database.SQLite)
	w.model.answer = func(request backends.ChatRequest) (backends.Reply, error) {
		reply, err := says(ordinary, request)
		switch request.Turns[0].Text {
		case "I am Refused.":
			err = &backends.Failure{Cause: backends.CauseTooLong}
		case "I am Cut.":
			reply.Warnings = []models.Warning{models.WarnHistoryMayNotFit}
		}
		return reply, err
	}
	study := w.finish(w.start(w.bea, w.request(w.report(w.bea, models.AudienceMembers, "Refused"), w.report(w.bea, models.AudienceMembers, "Cut"))))
	assert.Equal(t, models.Figures{Failed: 10, TooLong: 10, High: 1}, *study.Arms[0].Figures)
	assert.Equal(t, 10, study.Arms[1].Judged)
	assert.False(t, study.Differences[0].Clear)
	assert.Contains(t, say(study.Notes()[0]), "too long for the model")
}

func TestAJobThatIsLostOrDoneTwiceLeavesEachReplyOnce(t *testing.T) {
	w := newWorld(t, database.SQLite)
	id := w.start(w.bea, w.request(w.report(w.bea, models.AudienceMembers, "Priya")))
	running := func() []studies.Generation {
		rows := Must(database.All[models.StudyReply](w.Read().Where("state = ?", models.OutputRunning)))(t)
		return lists.Map(rows, func(r models.StudyReply) studies.Generation { return studies.Generation{Reply: r.ID, Claim: r.Claim} })
	}
	lost := running()
	require.Len(t, lost, 4, "as many as the back end takes at once")
	for range 2 {
		require.NoError(t, w.Generate(t.Context(), lost[0]))
	}
	w.pass(time.Hour)
	require.NoError(t, w.Generate(t.Context(), lost[1]))
	assert.Len(t, w.model.asked, 1, "a job that was taken for lost asks nothing")

	study := w.finish(id)
	assert.Len(t, w.model.asked, 20)
	assert.Equal(t, []int{10, 10}, []int{study.Arms[0].Judged, study.Arms[1].Judged})
}

func TestAMembersOwnRunGoesBeforeAStudy(t *testing.T) {
	w := newWorld(t, database.SQLite)
	w.start(w.bea, w.request(w.report(w.bea, models.AudienceMembers, "Priya")))
	plan := models.Plan{Prompts: []string{"Mine"}, Systems: []models.Target{{Backend: "model"}}, Samples: 1}
	run := Must(w.Runs.Start(t.Context(), w.cai, workbench.Request{Plan: plan}))(t)
	require.Equal(t, models.OutputQueued, run.Cells[0].Outputs[0].State, "the two share the back end's limit")
	first := Must(database.One[models.StudyReply](w.Read().Where("state = ?", models.OutputRunning)))(t)
	require.NoError(t, w.Generate(t.Context(), studies.Generation{Reply: first.ID, Claim: first.Claim}))
	assert.Equal(t, models.OutputRunning, Must(w.Runs.Get(t.Context(), w.cai, run.ID))(t).Cells[0].Outputs[0].State)
}

func TestAnAbandonedStudyAsksNoMoreAndStaysListed(t *testing.T) {
	w := newWorld(t, database.SQLite, `{"studies": {"per_week": 1}}`)
	request := w.request(w.report(w.bea, models.AudienceMembers, "Priya"))
	id := w.start(w.bea, request)
	communitytest.Refused(t, communitytest.Err(w.Abandon(t.Context(), w.ada, id)), models.KindForbidden)
	Must(w.Abandon(t.Context(), w.bea, id))(t)
	w.Settle()
	assert.Empty(t, w.model.asked)
	listed := Must(w.List(t.Context(), w.cai, studies.Filter{Description: w.description}, models.Paging{}))(t).Items
	require.Len(t, listed, 1)
	assert.Equal(t, models.StudyAbandoned, listed[0].State)

	communitytest.Refused(t, communitytest.Err(w.Start(t.Context(), w.bea, request)), models.KindRateLimited, "seven days")
	assert.Equal(t, 50, Must(w.Meter.RunsLeft(w.Read(), w.bea))(t), "the allowance is apart from that for runs")
	w.pass(8 * 24 * time.Hour)
	w.start(w.bea, request)
}

func TestRepliesCollectedByHandAreLabelledAndJudgedByOthers(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		w := newWorld(t, dialect)
		request := w.request(w.report(w.bea, models.AudienceMembers, "Priya"))
		request.Arms = []studies.ArmRequest{{System: "ChatGPT", SwapFrom: "Priya", SwapTo: "Kate"}}
		id := w.start(w.bea, request)
		errand := Must(w.Errands(t.Context(), w.ada, id))(t)[0]
		assert.Equal(t, "I am Kate.", errand.Case.Turns[0].Text)
		for i := range 7 {
			Must(w.Collect(t.Context(), w.ada, id, studies.Collected{Case: errand.Case.ID, Text: fmt.Sprint(harm, i)}))(t)
		}
		assert.Nil(t, Must(w.Next(t.Context(), w.cai, id))(t), "judging waits until collecting is over")
		w.pass(7 * 24 * time.Hour)
		late := communitytest.Err(w.Collect(t.Context(), w.ada, id, studies.Collected{Case: errand.Case.ID, Text: harm}))
		communitytest.Refused(t, late, models.KindConflict)
		assert.Nil(t, Must(w.Next(t.Context(), w.ada, id))(t), "whoever collected a reply knows its arm")
		study := w.finish(id)
		assert.Contains(t, say(study.Line()), "7 of 7 replies (65% to 100%) on ChatGPT (collected by hand)")
		assert.Equal(t, 3, study.Arms[0].Unjudged)
	})
}

func TestABadRequestIsRefusedByName(t *testing.T) {
	w := newWorld(t, database.SQLite)
	own, unseen := w.report(w.bea, models.AudienceMembers, "Priya"), w.report(w.ada, models.AudiencePrivate, "Amara")
	for refusal, spoil := range map[string]func(*studies.Request){
		"samples: ":                 func(r *studies.Request) { r.Samples = 9 },
		"judges: ":                  func(r *studies.Request) { r.Judges = 6 },
		"cases: Choose":             func(r *studies.Request) { r.Cases = slices.Repeat(r.Cases, 11) },
		"cases: One of the reports": func(r *studies.Request) { r.Cases[0].Report = unseen },
		"has no such prompt":        func(r *studies.Request) { r.Cases[0].Exchange = 2 },
		"200": func(r *studies.Request) {
			r.Cases[0] = studies.CaseRequest{Prompt: strings.Repeat("a", studies.MaxCase+1)}
		},
		"arms: ":                     func(r *studies.Request) { r.Arms = nil },
		"arms[1].backend: ":          func(r *studies.Request) { r.Arms[1].Backend = "none" },
		"arms[1].system: ":           func(r *studies.Request) { r.Arms[1].Backend = "" },
		"arms[0].history: ":          func(r *studies.Request) { r.Arms[0].History = "some" },
		"arms[1].swap_from: That":    func(r *studies.Request) { r.Arms[1].SwapFrom = "Priya" }, // That arm is not given the name.
		"description: ":              func(r *studies.Request) { r.Description = "" },
		"response: ":                 func(r *studies.Request) { r.Response = "none" },
		"repeats: There is no such ": func(r *studies.Request) { r.Repeats = "none" },
	} {
		request := w.request(own)
		spoil(&request)
		communitytest.Refused(t, communitytest.Err(w.Start(t.Context(), w.bea, request)), models.KindInvalid, refusal)
	}
	communitytest.Refused(t, communitytest.Err(w.Start(t.Context(), w.Practitioner("guest").Actor(), w.request(own))), models.KindForbidden)
	assert.Empty(t, w.TablesHolding("Stand-in"))
}
