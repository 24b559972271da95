//go:build record

package privacy

import (
	"flag"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/released"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

var releaseName = flag.String("release", "", "the name of the release to record")

// The status is of the machine, a member's examples are drawn at random, and the OpenAPI document is held apart.
var unrecorded = regexp.MustCompile(`/status$|/me/examples$|/openapi`)

// The world has content for every route, so a release's fixtures are recorded from it. See docs/releases.md.
func TestRecordARelease(t *testing.T) {
	require.NotEmpty(t, *releaseName, "name the release with -release")
	require.Less(t, time.Now().UTC().Hour(), 23, "the answers must all be read on one day: record after midnight UTC")
	w := newWorld(t, database.SQLite)
	w.row("webhooks", w.member.Create("/webhooks", rig.JSON{"endpoint": fediverse.Start(t).URL + "/inbox"}))
	w.seedMinority()
	w.seedNeighbour()
	w.seedLeftovers()

	posts, err := database.Column[string](w.DB.Read(t.Context()).Model(&models.Post{}), "id")
	require.NoError(t, err)
	w.rows["posts"] = posts
	w.row("nodeinfo", "2.0")
	w.query("/.well-known/webfinger", "resource="+url.QueryEscape("acct:"+w.owner.Address("commons")[1:]), "resource="+url.QueryEscape(w.URL))
	var addresses []string
	for _, route := range w.routes(http.MethodGet) {
		if !unrecorded.MatchString(route.Path) {
			addresses = append(addresses, w.addresses(route)...)
		}
	}
	slices.Sort(addresses)
	released.Record(t, *releaseName, w.Instance, []*rig.Client{w.owner, w.moderator, w.member, w.ghost, w.practitioner}, slices.Compact(addresses))
}

func (w *world) seedMinority() {
	description := "/descriptions/" + w.member.Describe(rig.JSON{"title": "What a few of us see"})
	for _, backer := range []*rig.Client{w.member, w.owner} {
		backer.Put(description+"/stance", rig.JSON{"stance": "adopt", "backing": true}).Expect(http.StatusOK)
	}
	for _, backer := range []*rig.Client{w.member, w.owner} {
		backer.Put(description+"/confirmation", nil).Expect(http.StatusOK)
	}
	w.row("descriptions", strings.TrimPrefix(description, "/descriptions/"))
}

// seedNeighbour has two communities each publish, take up the other's finding and answer it.
func (w *world) seedNeighbour() {
	neighbour := rig.Start(w.t, database.SQLite, rig.Named("Sample Neighbours", "neighbours"), func(s *rig.Setup) { s.Clock = w.Clock })
	w.row("findings", released.PublishEverything(w.t, w.Instance, w.practitioner, w.members()...))
	released.PublishEverything(w.t, neighbour, neighbour.Practitioner("visiting"), neighbour.Founder)
	neighbour.Settle()
	w.moderator.Patch("/subscriptions/"+w.Subscribe(neighbour), rig.JSON{"images": true}).Expect(http.StatusOK)
	neighbour.Subscribe(w.Instance)
	settle := func() {
		for _, in := range []*rig.Instance{w.Instance, neighbour, w.Instance} {
			in.Settle()
		}
	}
	settle()
	takeUp := func(voters ...*rig.Client) (theirs, ours string) {
		for _, finding := range rig.Items[struct {
			ID     string
			Origin struct{ Local bool }
		}](voters[0].Get("/findings")) {
			if !finding.Origin.Local {
				description := voters[0].Create("/findings/"+finding.ID+"/take-up", rig.JSON{"text": "In our own words."})
				return finding.ID, rig.Publish(description, voters...)
			}
		}
		w.t.Fatal("no finding has arrived")
		return "", ""
	}
	theirs, ours := takeUp(w.members()...)
	takeUp(neighbour.Founder)
	w.row("findings", theirs, ours)
	w.row("responses", w.moderator.Create("/findings/"+theirs+"/responses", rig.JSON{"kind": "fixed", "version": "3.0", "text": "It now asks."}))
	settle()

	// The neighbour goes away, so that a withdrawal waits to be delivered.
	neighbour.Stop()
	doomed := rig.Publish(w.member.Describe(rig.JSON{"title": "Soon withdrawn"}), w.members()...)
	fediverse.PostOf(w.Instance, doomed)
	rig.Pass(rig.JSON{"kind": "withdraw_finding", "finding": doomed}, w.members()...)
	w.row("findings", doomed)
}

// seedLeftovers gives a row to each table that nothing else fills.
func (w *world) seedLeftovers() {
	w.moderator.Patch("/backends/ollama", rig.JSON{"paused": true}).Expect(http.StatusOK)
	w.visitor.Post("/sign-in", rig.JSON{"handle": "nobody", "password": "not the password"})
	w.member.Submit("/language", "/language", url.Values{"language": {""}}).Expect(http.StatusSeeOther)
	// Passkeys need a host name, which a test's instance lacks.
	require.NoError(w.t, w.DB.Write(w.t.Context(), func(tx *database.Tx) error {
		return tx.Create(&models.PasskeyChallenge{ChallengeHash: "invented", Ceremony: "{}", ExpiresAt: tx.Now.Add(time.Hour)}).Error
	}))
	w.Settle()
}
