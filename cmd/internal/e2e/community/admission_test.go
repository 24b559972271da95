package community

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/home"
	"auditorium/governance/members"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

const day = 24 * time.Hour

func newcomer(handle string) rig.JSON { return rig.JSON{"handle": handle, "password": rig.Password} }

func invite(c *rig.Client, request rig.JSON) members.Invitation {
	return rig.As[members.Invitation](c.Post("/invitations", request))
}

func apply(in *rig.Instance, handle string) *rig.Response {
	return in.Visitor().Post("/join", rig.JSON{"handle": handle, "password": rig.Password, "statement": "I am one of you."})
}

// atOnce sends requests side by side to two processes, and counts the answers by status.
func atOnce(t *testing.T, in *rig.Instance, n int, path string, body func(int) rig.JSON) map[int]int {
	t.Helper()
	doors, statuses := []*rig.Client{in.Visitor(), in.Twin().Visitor()}, make(chan int)
	for i := range n {
		go func() {
			answer, err := doors[i%2].Try(http.MethodPost, "/api/v1"+path, body(i))
			if !assert.NoError(t, err) {
				answer = &rig.Response{}
			}
			statuses <- answer.Status
		}()
	}
	counts := map[int]int{}
	for range n {
		counts[<-statuses]++
	}
	return counts
}

func TestTheSetUpPageFoundsACommunityOrADesk(t *testing.T) {
	t.Parallel()
	for _, preset := range []charter.Preset{charter.Assembly, charter.Desk} {
		in := rig.StartEmpty(t, database.SQLite)
		link, err := in.Members.NewSetUpLink(t.Context())
		require.NoError(t, err)
		founder, path := in.Visitor(), strings.TrimPrefix(link, in.URL)
		founder.Page("/").Expect(http.StatusOK, "No community has been founded")
		founder.Submit(path, path, url.Values{
			"name": {"Ours"}, "community_handle": {"ours"}, "preset": {string(preset)}, "handle": {"ada"}, "password": {rig.Password},
		}).Expect(http.StatusOK, "Welcome, ada")
		founder.Page(path).Expect(http.StatusSeeOther)
		in.Visitor().Page(path).Expect(http.StatusNotFound)
		home := founder.Page("/").Expect(http.StatusOK, "As a moderator").Text
		assert.Equal(t, preset == charter.Desk, strings.Contains(home, "Open your desk"), preset)
		in.Stop()
	}
}

func TestAWaveOfSignUpsIsCappedAcrossProcesses(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.Postgres, rig.WithCharter(`{"membership": {"admission": "open"}}`))
	group := invite(in.Founder, rig.JSON{"uses": 2})
	assert.Equal(t, map[int]int{http.StatusCreated: 2, http.StatusNotFound: 2},
		atOnce(t, in, 4, "/join/"+group.Code, func(i int) rig.JSON { return newcomer(fmt.Sprint("pupil", i)) }))
	assert.Equal(t, map[int]int{http.StatusCreated: 10, http.StatusTooManyRequests: 4},
		atOnce(t, in, 14, "/join", func(i int) rig.JSON { return newcomer(fmt.Sprint("stranger", i)) }))
	in.Visitor().Post("/join/"+invite(in.Founder, rig.JSON{}).Code, newcomer("friend")).Expect(http.StatusCreated)
	in.Advance(day)
	in.Visitor().Post("/join", newcomer("patient")).Expect(http.StatusCreated)
}

func TestTheHomePageFollowsAnApplication(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite, rig.WithCharter(`{"membership": {"admission": "application"}}`))
	ada := in.Founder
	bea, eve := in.Client(rig.As[members.Welcome](apply(in, "bea"))), in.Client(rig.As[members.Welcome](apply(in, "eve")))
	bea.Page("/").Expect(http.StatusOK, "Your application is with the community")

	applications := rig.As[home.Home](ada.Get("/home")).Duties.Applications
	require.Len(t, applications, 2)
	assert.Equal(t, "Admit bea as a member", applications[0].Question)
	ada.Vote(string(applications[0].ID), models.ChoiceYes)
	ada.Vote(string(applications[1].ID), models.ChoiceNo)
	in.Advance(time.Minute)
	bea.Page("/").Expect(http.StatusOK, "The community has admitted you", "Five words to know")
	eve.Page("/").Expect(http.StatusOK, "Your application was not accepted", "/me/data")
}
