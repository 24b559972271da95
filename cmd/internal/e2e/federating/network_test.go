package federating

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/actors"
	"auditorium/federation/positions"
	"auditorium/federation/subscriptions"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

// takeUp has an instance take up a received finding and publish the result, and returns its own finding.
func takeUp(in *rig.Instance, theirs findings.Finding, draft rig.JSON) string {
	return rig.Publish(in.Founder.Create("/findings/"+string(theirs.ID)+"/take-up", draft), in.Founder)
}

func networkOf(in *rig.Instance, finding string) positions.Network {
	return rig.As[positions.Network](in.Visitor().Get("/findings/" + finding + "/communities"))
}

func TestThreeCommunitiesConvergeInBadWeather(t *testing.T) {
	t.Parallel()
	for seed, dialect := range []database.Dialect{database.SQLite, database.Postgres} {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			converge(t, &weather{t: t, random: rand.New(rand.NewPCG(uint64(seed), 0))}, dialect)
		})
	}
}

func converge(t *testing.T, w *weather, dialect database.Dialect) {
	a, b, c := w.start(dialect, "A"), w.start(dialect, "B"), w.start(dialect, "C")
	// until lets time pass, in the same weather, for no longer than a peer is retried.
	until := func(what string, holds func() bool) {
		t.Helper()
		for round := 0; !holds(); round++ {
			require.Less(t, round, 28, what)
			for _, in := range []*rig.Instance{a, b, c} {
				in.Advance(subscriptions.CheckEvery)
			}
			for _, deliver := range w.take(&w.delayed) {
				deliver()
			}
		}
	}
	contents := func(list []findings.Finding) map[string]findings.Content {
		byURL := map[string]findings.Content{}
		for _, finding := range list {
			byURL[finding.Origin.URL] = finding.Content
		}
		return byURL
	}
	agree := func() bool {
		origin := contents(rig.Items[findings.Finding](a.Visitor().Get("/findings")))
		return reflect.DeepEqual(origin, contents(received(b))) && reflect.DeepEqual(origin, contents(received(c)))
	}
	for _, in := range []*rig.Instance{b, c} {
		in.Founder.Create("/subscriptions", rig.JSON{"actor": fediverse.Community(a)})
	}
	until("both follow", func() bool { return len(scene{Instance: a}.followers()) == 2 })

	report := a.Founder.Report(rig.JSON{"title": "withdrawnreport", "audience": "public", "shareable": true})
	main := publish(a, rig.JSON{"reports": []string{report}})
	until("the finding arrives", agree)
	takeUp(b, received(b)[0], rig.JSON{"position": "disputed", "title": "A guess can help", "text": "It helps us."})
	takeUp(c, received(c)[0], rig.JSON{})
	regretted := takeUp(c, received(c)[0], rig.JSON{"position": "varied", "text": "In other words."})
	doomed := publish(a, rig.JSON{"title": "withdrawnfinding"})
	for _, text := range []string{"One.", "Two.", "Three."} {
		a.Founder.Create("/descriptions/"+main.description+"/dissents", rig.JSON{"text": text, "shareable": true})
		a.Settle()
	}
	until("the dissent arrives", agree)

	a.Founder.Patch("/reports/"+report, rig.JSON{"shareable": false}).Expect(http.StatusOK)
	withdraw(a, doomed.finding)
	withdraw(c, regretted)
	converged := func() bool {
		network := networkOf(a, main.finding)
		return agree() && network.Accepted == 1 && network.Varied == 0 && network.Disputed == 1
	}
	until("all agree", converged)
	// C's variation may never have reached A. It is stable only once its withdrawal has.
	until("A hears that C withdrew", func() bool { return heardOfWithdrawal(t, a, c, regretted) })
	for _, deliver := range w.take(&w.seen) {
		deliver()
		require.True(t, converged(), "an old delivery changed something")
	}
	for _, in := range []*rig.Instance{b, c} {
		assert.NotContains(t, strings.Join(append(in.Traces("withdrawnreport"), in.Traces("withdrawnfinding")...), " "), "table findings")
	}
	page := a.Visitor().Page("/findings/"+main.finding).Expect(http.StatusOK, "Accepted by 1 community, disputed by 1")
	for _, community := range networkOf(a, main.finding).Communities {
		assert.Equal(t, map[string]models.Position{"B": models.PositionDisputed, "C": models.PositionAccepted}[community.Name], community.Position)
		page.Expect(http.StatusOK, `href="`+community.URL+`"`)
	}
}

func heardOfWithdrawal(t *testing.T, origin, taker *rig.Instance, finding string) bool {
	post, err := database.One[models.Post](taker.DB.Read(t.Context()).Where("finding_id = ?", finding))
	require.NoError(t, err)
	heard, err := actors.Retired(origin.DB.Read(t.Context()), publisherOf(taker), taker.Site.URL(actors.PostsPath+string(post.ID)))
	require.NoError(t, err)
	return heard
}

func TestWhatAMemberCanDoWithAReceivedFinding(t *testing.T) {
	t.Parallel()
	s, b := newScene(t, database.SQLite), rig.Start(t, database.SQLite)
	b.Subscribe(s.Instance)
	theirs := awaitReceived(t, b, 1)[0]
	path := "/findings/" + string(theirs.ID)

	b.Founder.Put("/me/guidance"+path, rig.JSON{}).Expect(http.StatusOK, "Ask first.")

	b.Visitor().Post(path+"/take-up", rig.JSON{}).Expect(http.StatusUnauthorized)
	b.Founder.Post(path+"/take-up", rig.JSON{"position": "disputed"}).Expect(http.StatusUnprocessableEntity, "why you dispute it")
	b.Founder.Post(path+"/take-up", rig.JSON{"position": "varied"}).Expect(http.StatusUnprocessableEntity, "still their words")
	s.Founder.Post("/findings/"+s.finding+"/take-up", rig.JSON{}).Expect(http.StatusConflict)
	description := b.Founder.Create(path+"/take-up", rig.JSON{"text": "It guesses what we eat."})
	b.Founder.Get("/descriptions/"+description+"/provenance").Expect(http.StatusOK, theirs.Origin.URL, `"position":"varied"`)
	b.Settle()
	assert.Empty(t, networkOf(s.Instance, s.finding).Communities, "nothing is told before a vote to publish")
	assert.Empty(t, networkOf(b, string(theirs.ID)).TakenUpAs, "nor shown to a visitor")

	ours := rig.Publish(description, b.Founder)
	b.Settle()
	assert.Equal(t, 1, networkOf(s.Instance, s.finding).Varied)
	assert.Equal(t, s.post, networkOf(b, ours).BasedOn.Post)

	withdraw(s.Instance, s.finding)
	awaitReceived(t, b, 0)
	b.Founder.Get("/me/guidance").Expect(http.StatusOK, "Ask first.")
}

func TestRemoteImagesAreShownOnlyAsCopiesThatAModeratorAskedFor(t *testing.T) {
	t.Parallel()
	a, b := rig.Start(t, database.SQLite), rig.Start(t, database.SQLite)
	subscription := "/subscriptions/" + b.Subscribe(a)
	image := a.Founder.Upload(mediatest.PNG(t, mediatest.Quadrants(16, 16)))
	report := a.Founder.Report(rig.JSON{
		"audience": "public", "shareable": true, "evidence": []rig.JSON{{"kind": "images", "images": []rig.JSON{{"media": image, "alt": "Squares"}}}},
	})
	publish(a, rig.JSON{"reports": []string{report}})
	page := "/findings/" + string(awaitReceived(t, b, 1)[0].ID)
	assert.NotContains(t, b.Visitor().Page(page).Expect(http.StatusOK, "1 evidence image is not shown here.").Text, "/media/")

	b.Member("bea").Patch(subscription, rig.JSON{"images": true}).Expect(http.StatusForbidden)
	b.Founder.Patch(subscription, rig.JSON{"images": true}).Expect(http.StatusOK)
	b.Settle()
	copied := "/media/" + received(b)[0].Reports[0].Evidence[0].Images[0].Media
	assert.NotContains(t, b.Visitor().Page(page).Expect(http.StatusOK, copied, "Squares").Text, image)
	assert.Equal(t, mediatest.Corners(t, mediatest.PNG(t, mediatest.Quadrants(16, 16))), mediatest.Corners(t, []byte(b.Visitor().Page(copied).Expect(http.StatusOK).Text)))

	a.Founder.Patch("/reports/"+report, rig.JSON{"shareable": false}).Expect(http.StatusOK)
	settle(a, b)
	b.Visitor().Page(copied).Expect(http.StatusNotFound)
}
