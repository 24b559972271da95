package moderating

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

func TestAReversedActCannotSimplyBeRepeated(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, dev, bea := in.Founder, secondModerator(t, in, "dev"), in.Member("bea")
	reverse := func(id string) {
		appeal(bea, id)
		judge(dev, id, models.VerdictOverturn).Expect(http.StatusOK, `"state":"overturned"`)
	}
	report := bea.Report(rig.JSON{})
	reverse(act(ada, models.ActHide, models.TargetReport, report))
	for _, moderator := range []*rig.Client{ada, dev} {
		moderator.Post("/moderation/acts", ruling(models.ActHide, models.TargetReport, report)).Expect(http.StatusConflict, "reversed on appeal")
	}
	bea.Patch("/reports/"+report, rig.JSON{"harm_tags": []string{"a tag that no jury has read"}}).Expect(http.StatusOK)
	reverse(act(ada, models.ActHide, models.TargetReport, report))
	bea.Create("/reports/"+report+"/follow-ups", rig.JSON{"feeling": "worse", "text": "Nor has any read this."})
	assert.Contains(t, read(ada, act(ada, models.ActHide, models.TargetReport, report)).Content.Text, "Nor has any read this.")

	merger := rig.JSON{"kind": "tag", "duplicate": "rude", "original": "curt", "reason": "They mean the same."}
	reverse(ada.Create("/moderation/merges", merger))
	ada.Post("/moderation/merges", merger).Expect(http.StatusConflict, "reversed on appeal")

	reverse(act(ada, models.ActSuspend, models.TargetMember, string(bea.ID)))
	ada.Post("/moderation/acts", ruling(models.ActSuspend, models.TargetReport, report)).Expect(http.StatusConflict, "only another moderator")
	dev.Post(actPath(act(dev, models.ActSuspend, models.TargetReport, report))+"/lift", nil).Expect(http.StatusOK)
	in.Advance(5 * week)
	act(ada, models.ActSuspend, models.TargetReport, report)
}

func TestAnyMemberCanAppealTheHidingOfWhatTheCommunityAccepted(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea, cai := in.Founder, in.Member("bea"), in.Member("cai")
	accepted, open := bea.Describe(rig.JSON{}), bea.Describe(rig.JSON{})
	rig.Publish(accepted, ada, bea, cai)
	cai.Get(actPath(act(ada, models.ActHide, models.TargetDescription, open))).Expect(http.StatusNotFound)
	bea.Delete("/me?confirm=bea").Expect(http.StatusNoContent)
	assert.Equal(t, models.ActOverturned, appeal(cai, act(ada, models.ActHide, models.TargetDescription, accepted)).State)
}
