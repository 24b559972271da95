package story

import (
	"net/http"
	"path"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

func TestTheStoryThroughTheAPI(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		home, away := rig.StartEmpty(t, dialect), rig.Start(t, dialect)
		link, err := home.Members.NewSetUpLink(t.Context())
		require.NoError(t, err)
		founding := rig.JSON{"name": "Home", "community_handle": "home", "handle": "ada", "password": rig.Password}
		ada := home.Client(rig.As[members.Welcome](home.Visitor().Post("/set-up/"+path.Base(link), founding)))
		home.Visitor().Post("/set-up/"+path.Base(link), founding).Expect(http.StatusNotFound, "used or replaced")

		invitation := rig.As[members.Invitation](ada.Post("/invitations", rig.JSON{"uses": 2}))
		join := func(handle string) *rig.Response {
			return home.Visitor().Post("/join/"+invitation.Code, rig.JSON{"handle": handle, "password": rig.Password})
		}
		join("ADA").Expect(http.StatusConflict, "is taken")
		bea, cai := home.Client(rig.As[members.Welcome](join("bea"))), home.Client(rig.As[members.Welcome](join("cai")))
		join("dan").Expect(http.StatusNotFound, "used up")

		away.Founder.Follow(ada.Address("home"))
		rig.PlayStory(ada, bea, cai, away.Visitor(), func() {})
	})
}
