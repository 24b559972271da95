package moderating

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

func TestAJuryIsDrawnByLotFromTheUninvolved(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea, cai, people := in.Founder, in.Member("bea"), in.Member("cai"), crowd(in, 5)
	act(ada, models.ActSuspend, models.TargetMember, string(people[0].ID))
	drawn := map[string]bool{}
	// The chance that one of five is never among three in 19 draws is one in seven million.
	for round := range 19 {
		report := bea.Report(rig.JSON{})
		complain(cai, models.TargetReport, report).Expect(http.StatusCreated)
		hidden := act(ada, models.ActHide, models.TargetReport, report)
		appeal(bea, hidden)
		jury := jurors(hidden, append(people, ada, bea, cai)...)
		require.Len(t, jury, 3)
		for _, juror := range jury {
			drawn[juror.Handle] = true
		}
		verdict := models.Verdicts()[round%2]
		judge(ada, hidden, verdict).Expect(http.StatusForbidden)
		judge(jury[0], hidden, verdict).Expect(http.StatusOK)
		require.Equal(t, models.AppealPending, read(bea, hidden).Appeal.State)
		require.NotContains(t, ada.Get(actPath(hidden)).Text, string(verdict))
		judge(jury[1], hidden, verdict).Expect(http.StatusOK)
		cai.Get("/reports/" + report).Expect(map[models.Verdict]int{models.VerdictUphold: http.StatusNotFound, models.VerdictOverturn: http.StatusOK}[verdict])
		bea.Post(actPath(hidden)+"/appeal", rig.JSON{"statement": "Again."}).Expect(http.StatusConflict)
	}
	assert.Equal(t, map[string]bool{"bystander0": true, "bystander1": true, "bystander2": true, "bystander3": true, "bystander4": true}, drawn,
		"a moderator cannot keep someone off juries by suspending them")
	seats, err := database.Count(in.DB.Read(t.Context()).Model(&models.Juror{}))
	require.NoError(t, err)
	assert.Zero(t, seats, "no record of who judged outlives an appeal")
}

func TestAnAppealWithoutAFullJuryOrAVerdict(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea := in.Founder, in.Member("bea")
	appealed := func(kind models.ActKind) string {
		id := act(ada, kind, models.TargetReport, bea.Report(rig.JSON{}))
		appeal(bea, id)
		return id
	}
	stands := func(id string, appeal models.AppealState, state models.ActState, why string) {
		t.Helper()
		got := read(ada, id)
		assert.Equal(t, []string{string(appeal), string(state)}, []string{string(got.Appeal.State), string(got.State)}, why)
	}
	stands(appealed(models.ActSuspend), models.AppealUndecided, models.ActOverturned, "with nobody to judge, an act is reversed")
	stands(appealed(models.ActQuarantine), models.AppealUndecided, models.ActInForce, "but not a quarantine")

	two := crowd(in, 2)
	split := appealed(models.ActHide)
	require.Len(t, jurors(split, two...), 2, "with too few for a jury, all the uninvolved decide")
	judge(two[0], split, models.VerdictUphold).Expect(http.StatusOK)
	judge(two[1], split, models.VerdictOverturn).Expect(http.StatusOK)
	stands(split, models.AppealOverturned, models.ActOverturned, "an even split finds for the appellant")

	lifted := appealed(models.ActHide)
	ada.Post(actPath(lifted)+"/lift", nil).Expect(http.StatusOK)
	stands(lifted, models.AppealMoot, models.ActLifted, "undoing an act dismisses its jury")

	hidden, quarantined := appealed(models.ActHide), appealed(models.ActQuarantine)
	judge(two[0], hidden, models.VerdictUphold).Expect(http.StatusOK)
	in.Advance(week - time.Hour)
	stands(hidden, models.AppealPending, models.ActInForce, "the jury has seven days")
	in.Advance(time.Hour)
	stands(hidden, models.AppealUndecided, models.ActOverturned, "no verdict in time reverses an act")
	stands(quarantined, models.AppealUndecided, models.ActInForce, "but not a quarantine")
	bea.Get("/notifications").Expect(http.StatusOK, string(models.NoticeAppealEnded))
}

func TestTwoProcessesEndAnAppealOnce(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.Postgres)
	twin, bea := in.Twin(), in.Member("bea")
	crowd(in, 1)
	appeal(bea, act(in.Founder, models.ActSuspend, models.TargetMember, string(bea.ID)))
	before := ledgerKinds(t, in)
	in.Clock.Advance(week)
	var both errgroup.Group
	for _, process := range []*rig.Instance{in, twin, in, twin} {
		both.Go(func() error { return process.Moderation.CloseAppeals(t.Context()) })
	}
	require.NoError(t, both.Wait())
	assert.Equal(t, []models.EntryKind{"appeal.undecided"}, ledgerKinds(t, in)[len(before):])
	bea.At(twin).Report(rig.JSON{})
}

func TestNobodyUsesUpOrReadsTheAuthorsAppeal(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, people := in.Founder, crowd(in, 3)
	author, bystander := people[0], people[1]
	description := author.Describe(rig.JSON{"anonymous": true})
	rig.Publish(description, append(people, ada)...)
	hidden := act(ada, models.ActHide, models.TargetDescription, description)
	path, empty := actPath(hidden)+"/appeal", rig.JSON{"statement": "."}

	ada.Post(path, empty).Expect(http.StatusForbidden)
	bystander.Post(path, empty).Expect(http.StatusCreated)
	assert.True(t, read(author, hidden).CanAppeal)
	appeal(author, hidden)
	author.Post(path, empty).Expect(http.StatusConflict)
	bystander.Post(path, empty).Expect(http.StatusConflict)

	for _, reader := range []*rig.Client{author, ada, people[2]} {
		assert.Equal(t, "I was quoting the AI.", read(reader, hidden).Appeal.Statement, reader.Handle)
	}
	assert.Empty(t, read(in.Member("later"), hidden).Appeal.Statement)
}
