package moderating

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/moderation"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestComplaintsWaitForAModeratorAndHideNothing(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea, people := in.Founder, in.Member("bea"), crowd(in, 4)
	report := bea.Report(rig.JSON{})
	for _, c := range append(people, people[0]) {
		complain(c, models.TargetReport, report).Expect(http.StatusCreated)
	}
	people[0].Get("/reports/" + report).Expect(http.StatusOK)
	queue := rig.Items[moderation.Complaint](ada.Get("/complaints"))
	require.Len(t, queue, 4, "a second complaint about one thing replaces the first")
	assert.NotContains(t, ada.Get("/complaints").Text, "bystander")

	complain(in.Visitor(), models.TargetReport, report).Expect(http.StatusUnauthorized)
	complain(ada, models.TargetReport, bea.Report(rig.JSON{"audience": "private"})).Expect(http.StatusNotFound)
	complain(in.Practitioner("guest"), models.TargetReport, report).Expect(http.StatusNotFound)
	complain(bea, "rumour", report).Expect(http.StatusUnprocessableEntity, "target_kind")
	bea.Get("/complaints").Expect(http.StatusForbidden)
	bea.Post("/moderation/acts", ruling(models.ActHide, models.TargetReport, report)).Expect(http.StatusForbidden)

	ada.Post("/complaints/"+string(queue[0].ID)+"/dismiss", nil).Expect(http.StatusNoContent)
	people[0].Get("/notifications").Expect(http.StatusOK, string(models.NoticeComplaintAnswered))
	assert.Len(t, rig.Items[moderation.Complaint](ada.Get("/complaints")), 3)
	act(ada, models.ActHide, models.TargetReport, report)
	assert.Empty(t, rig.Items[moderation.Complaint](ada.Get("/complaints")), "an act answers every complaint about its target")

	for range 20 {
		complain(bea, models.TargetReport, ada.Report(rig.JSON{})).Expect(http.StatusCreated)
	}
	complain(bea, models.TargetMember, string(ada.ID)).Expect(http.StatusTooManyRequests, "20 complaints a day")
}

func TestActsAreExplainedRecordedAndReversible(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea, cai, dev := in.Founder, in.Member("bea"), in.Member("cai"), secondModerator(t, in, "dev")
	report := bea.Report(rig.JSON{"audience": "public"})
	unexplained := ruling(models.ActHide, models.TargetReport, report)
	unexplained["reason"] = " "
	ada.Post("/moderation/acts", unexplained).Expect(http.StatusUnprocessableEntity, "reason")

	hidden := act(ada, models.ActHide, models.TargetReport, report)
	dev.Post("/moderation/acts", ruling(models.ActHide, models.TargetReport, report)).Expect(http.StatusConflict)
	cai.Get("/reports/" + report).Expect(http.StatusNotFound)
	cai.Get(actPath(hidden)).Expect(http.StatusNotFound)
	bea.Get("/reports/"+report).Expect(http.StatusOK, `"hidden":true`)
	bea.Get("/notifications").Expect(http.StatusOK, actPath(hidden))
	assert.Equal(t, "It breaks the code of conduct.", read(bea, hidden).Reason)

	quarantined := act(dev, models.ActQuarantine, models.TargetReport, report)
	bea.Get("/reports/" + report).Expect(http.StatusNotFound)
	ada.Post(actPath(quarantined)+"/lift", nil).Expect(http.StatusOK)
	cai.Get("/reports/" + report).Expect(http.StatusNotFound) // The other act is still in force.
	ada.Post(actPath(hidden)+"/lift", nil).Expect(http.StatusOK)
	in.Visitor().Get("/reports/" + report).Expect(http.StatusOK)

	proposal := cai.Create("/proposals", rig.JSON{"kind": "accept_description", "description": cai.Describe(rig.JSON{})})
	suspension := act(ada, models.ActSuspend, models.TargetReport, report)
	bea.Post("/reports", rig.JSON{"title": "a", "system": "b", "observation": "c"}).Expect(http.StatusForbidden, "suspended")
	bea.Vote(proposal, models.ChoiceNo)
	ada.Post(actPath(suspension)+"/lift", nil).Expect(http.StatusOK)
	bea.Report(rig.JSON{})

	ownCase := act(ada, models.ActHide, models.TargetReport, dev.Report(rig.JSON{}))
	dev.Post(actPath(ownCase)+"/lift", nil).Expect(http.StatusForbidden)
	assert.Subset(t, ledgerKinds(t, in), []models.EntryKind{"moderation.hide", "moderation.quarantine", "moderation.suspend", models.EntryActLifted})
	assert.NotContains(t, in.Traces("It breaks the code"), "table ledger_entries")
}

func TestMergedNamesAreFiledTogetherUntilTheMergeIsUndone(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada, bea := in.Founder, in.Member("bea")
		bea.Report(rig.JSON{"system": "Helpr", "harm_tags": []string{"food guess"}})
		bea.Report(rig.JSON{"system": "Helper", "harm_tags": []string{"diet guess"}})
		bea.Report(rig.JSON{"system": "Unshared", "audience": "private"})
		assert.Equal(t, []string{"helper", "helpr"}, rig.As[moderation.Names](ada.Get("/moderation/merges")).Systems)
		merger := func(kind, duplicate, original string) rig.JSON {
			return rig.JSON{"kind": kind, "duplicate": duplicate, "original": original, "reason": "One thing."}
		}
		count := func(query string) int { return len(rig.Items[struct{}](bea.Get("/reports?" + query))) }

		system := ada.Create("/moderation/merges", merger("system", "Helpr", "Helper"))
		ada.Create("/moderation/merges", merger("tag", "Food Guess", "diet guess"))
		assert.Equal(t, []int{2, 2}, []int{count("system=Helper"), count("tag=diet+guess")})
		bea.Report(rig.JSON{"system": "HELPR"})
		assert.Equal(t, 3, count("system=Helper"), "later reports follow the merge")

		ada.Post("/moderation/merges", merger("system", "Helper", "Helpr")).Expect(http.StatusUnprocessableEntity, "original")
		ada.Post("/moderation/merges", merger("system", "ChatGPT", "Helper")).Expect(http.StatusUnprocessableEntity, "duplicate")
		assert.True(t, read(bea, system).CanAppeal, "a merge concerns every member")
		ada.Post(actPath(system)+"/lift", nil).Expect(http.StatusOK)
		assert.Equal(t, []int{1, 2}, []int{count("system=Helper"), count("system=Helpr")})
	})
}

func TestSanctionsLeaveTheRightToReviseAndToUnsign(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bo := in.Founder, in.Member("bo")
	anonymous, signed := bo.Report(rig.JSON{"anonymous": true}), bo.Report(nil)
	comment := bo.Create("/reports/"+signed+"/comments", rig.JSON{"text": "First thoughts.", "anonymous": true})
	description := bo.Describe(rig.JSON{"credit": true})
	finding := "/findings/" + rig.Publish(description, ada, bo)
	in.Visitor().Get(finding).Expect(http.StatusOK, `"credit":"bo"`)

	act(ada, models.ActSuspend, models.TargetReport, anonymous)
	bo.Patch("/reports/"+signed, rig.JSON{"anonymous": true}).Expect(http.StatusForbidden, "paused anonymous posting")

	act(ada, models.ActSuspend, models.TargetMember, string(bo.ID))
	bo.Patch("/reports/"+signed, rig.JSON{"observation": "Second thoughts."}).Expect(http.StatusOK)
	bo.Patch("/comments/"+comment, rig.JSON{"text": "Second thoughts."}).Expect(http.StatusOK)
	page := "/descriptions/" + description
	bo.Patch(page, rig.JSON{"credit": false, "text": "A new version."}).Expect(http.StatusForbidden)
	bo.Submit(page, page+"/uncredit", nil).Expect(http.StatusSeeOther)
	assert.NotContains(t, in.Visitor().Get(finding).Text, `"bo"`)
}
