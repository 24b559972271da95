package community

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
)

func TestHomeSaysEachThingOnceAndDropsWhatIsOver(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada, bea, cai := in.Founder, in.Member("bea"), in.Member("cai")
		kinds := func() []models.NoticeKind {
			return lists.Map(homeOf(ada).Needs.Notifications, func(n notify.Notification) models.NoticeKind { return n.Kind })
		}
		election := ada.Create("/proposals", rig.JSON{"kind": "elect_moderators"})
		for _, candidate := range []*rig.Client{bea, cai} {
			candidate.Put("/proposals/"+election+"/candidacy", rig.JSON{"standing": true}).Expect(http.StatusOK)
		}
		assert.Equal(t, []models.NoticeKind{models.NoticeCandidate}, kinds())
		in.Advance(30 * 24 * time.Hour)
		in.Advance(30 * 24 * time.Hour)
		assert.Equal(t, []models.NoticeKind{models.NoticeVoteResult}, kinds())

		report := ada.Report(rig.JSON{"title": "It guessed again"})
		bea.Create("/reports/"+report+"/comments", rig.JSON{"text": "Me too."})
		cai.Create("/reports/"+report+"/comments", rig.JSON{"text": "And me."})
		cai.Put("/reports/"+report+"/verification", rig.JSON{"clear": false, "understood": true}).Expect(http.StatusOK)
		require.Len(t, kinds(), 3)
		needs, _, _ := strings.Cut(ada.Page("/").Expect(http.StatusOK, "Someone commented", "could not quite follow").Text, "Mark all as read")
		assert.Equal(t, 1, strings.Count(needs, "It guessed again"))
	})
}

func TestTheGuideIsServedWithItsPicturesAndLeadsNowhereElse(t *testing.T) {
	t.Parallel()
	visitor := rig.Start(t, database.SQLite).Visitor()
	guide := visitor.Page("/guide/members").Expect(http.StatusOK, "<table>").Text
	assert.NotContains(t, guide, ".md")
	pictures := regexp.MustCompile(`src="(pictures/[^"]+)"`).FindAllStringSubmatch(guide, -1)
	require.NotEmpty(t, pictures)
	for _, picture := range pictures {
		assert.Equal(t, "image/png", visitor.Page("/guide/"+picture[1]).Expect(http.StatusOK).Header.Get("Content-Type"))
	}
	visitor.Page("/guide/pictures/..%2Fmembers.md").Expect(http.StatusNotFound)
}

func TestTheReportFormOffersTheMostUsedTagsAndFindsTheRest(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	in.Founder.Report(rig.JSON{"harm_tags": []string{"economic-loss"}, "group_tags": []string{"income"}})
	in.Member("bea").Report(rig.JSON{"audience": "private", "harm_tags": []string{"civic-harms"}})
	form := in.Founder.Window(browser.Start(t), browser.Phone).Go("/reports/new").Click("Tags").Sees("Economic loss", "Income")
	assert.NotContains(t, form.Text(), "Civic")
	form.Fill("Find another tag", "PRIV").Choose("Privacy violation")
	assert.NotContains(t, form.Text(), "Civic")
	form.Fill("Find another tag", "zebra").Sees("No tag matches", "Privacy violation").Check("tags").Choose("Income").
		Fill("Title", "It knew").Fill("Which AI was it?", "ChatGPT").Fill("What happened?", "It knew my street.").Click("File the report")
	in.Founder.Get(form.Path()).Expect(http.StatusOK, `"harm_tags":["privacy-violations"]`, `"group_tags":["income"]`)
}

func TestAnAmendmentOfOnePartLeavesTheOthers(t *testing.T) {
	t.Parallel()
	ada := rig.Start(t, database.SQLite).Founder
	assert.NotContains(t, ada.Page("/charter/amend").Expect(http.StatusOK, "Which part").Text, "/charter/preview")
	review := ada.Send(ada.Page("/charter/amend?section=minority").Form("/charter/preview").With("charter.minority.backings", "7")).Expect(http.StatusOK)
	assert.JSONEq(t, `{"minority": {"backings": 7}}`, review.Form("/proposals").Values.Get("charter"))
}
