package moderating

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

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
