package community

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/home"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
)

func homeOf(c *rig.Client) home.Home { return rig.As[home.Home](c.Get("/home")) }

func titles(headlines []home.Headline) []string {
	return lists.Map(headlines, func(h home.Headline) string { return h.Title })
}

func TestHomeListsWhatNeedsEachPersonUntilItIsDone(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada, bea, cai, guest := in.Founder, in.Member("bea"), in.Member("cai"), in.Practitioner("guest")
		assert.True(t, homeOf(bea).Needs.None())
		bea.Report(rig.JSON{"title": "Private", "audience": "private"})
		report := cai.Report(rig.JSON{"title": "For members"})
		bea.Report(rig.JSON{"title": "Public", "audience": "public"})
		description := cai.Describe(rig.JSON{"title": "A pattern"})
		dissents := "/descriptions/" + description + "/dissents"
		cai.Create(dissents, rig.JSON{"text": "Why?", "parent": bea.Create(dissents, rig.JSON{"text": "Not for me."})})
		proposal := cai.Create("/proposals", rig.JSON{"kind": "accept_description", "description": description, "publish": true})
		bea.Create("/complaints", rig.JSON{"target_kind": "report", "target": report, "reason": "It names me."})

		mine := homeOf(bea)
		assert.Equal(t, []string{"Public", "For members"}, titles(mine.News.Reports))
		assert.Equal(t, []string{"A pattern"}, titles(mine.News.Descriptions))
		require.Len(t, mine.Needs.Votes, 1)
		require.Len(t, mine.Needs.Notifications, 1)
		assert.Equal(t, models.NoticeDissentReply, mine.Needs.Notifications[0].Kind)
		assert.Equal(t, "For members", mine.Needs.ToVerify.Title)
		assert.Nil(t, mine.Duties)
		duties := homeOf(ada).Duties
		assert.Equal(t, "1 complaint is waiting", duties.Chores[0].Text)
		assert.Equal(t, 1, duties.OpenVotes)
		assert.NotEmpty(t, duties.Health)

		bea.Vote(proposal, models.ChoiceYes)
		bea.Submit("/", "/notifications/seen", nil).Expect(http.StatusSeeOther)
		bea.Put("/reports/"+report+"/verification", rig.JSON{"clear": true, "understood": true}).Expect(http.StatusOK)
		assert.True(t, homeOf(bea).Needs.None())

		ada.Vote(proposal, models.ChoiceYes)
		cai.Vote(proposal, models.ChoiceYes)
		for _, outsider := range []*rig.Client{guest, in.Visitor()} {
			news := homeOf(outsider).News
			assert.Equal(t, [][]string{{"Public"}, {}, {"A pattern"}}, [][]string{titles(news.Reports), titles(news.Descriptions), titles(news.Findings)})
		}
	})
}

func TestGuidesTickThemselvesAndCanBePutAway(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite, rig.WithCharter(`{"about": {"code_of_conduct": "Be kind."}}`))
	ada := in.Founder
	done := func() (texts []string) {
		for _, step := range homeOf(ada).Duties.Checklist {
			ada.Page(step.URL[len(in.URL):]).Expect(http.StatusOK)
			if step.Done {
				texts = append(texts, step.Text)
			}
		}
		return texts
	}
	assert.Equal(t, []string{"Propose a code of conduct"}, done())
	bea := in.Member("bea")
	assert.Equal(t, []string{"Propose a code of conduct", "Invite people"}, done())
	ada.Submit("/", "/home/dismiss", url.Values{"guide": {"checklist"}}).Expect(http.StatusSeeOther)
	assert.Empty(t, homeOf(ada).Duties.Checklist)

	bea.Post("/home/dismiss", rig.JSON{"guide": "suspended = false, welcome"}).Expect(http.StatusUnprocessableEntity, "guide")
	bea.Post("/home/dismiss", rig.JSON{"guide": "welcome"}).Expect(http.StatusNoContent)
	assert.Equal(t, []bool{true, false}, []bool{homeOf(ada).Welcome, homeOf(bea).Welcome})
}

func TestAnyTopicButModerationCanBeMuted(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea, cai := in.Founder, in.Member("bea"), in.Member("cai")
	kinds := func(c *rig.Client) []models.NoticeKind {
		return lists.Map(rig.Items[notify.Notification](c.Get("/notifications")), func(n notify.Notification) models.NoticeKind { return n.Kind })
	}
	bea.Put("/notifications/settings", rig.JSON{"topics": []string{"gossip"}}).Expect(http.StatusUnprocessableEntity, "topics")
	bea.Submit("/notifications", "/notifications/settings", url.Values{"topics": {"result"}}).Expect(http.StatusSeeOther)
	rig.Pass(rig.JSON{"kind": "accept_description", "description": ada.Describe(rig.JSON{})}, ada, bea, cai)
	ada.Create("/moderation/acts", rig.JSON{"kind": "hide", "target_kind": "report", "target": bea.Report(rig.JSON{}), "reason": "Rude."})
	assert.Equal(t, []models.NoticeKind{models.NoticeActMade, models.NoticeVoteResult}, kinds(bea))
	assert.Equal(t, []models.NoticeKind{models.NoticeVoteResult, models.NoticeVoteOpened}, kinds(cai))

	bea.Page("/").Expect(http.StatusOK, "Notifications: 2 unread")
	bea.Page("/notifications").Expect(http.StatusOK, "A vote has closed")
	assert.NotContains(t, bea.Page("/").Text, "unread")
	in.Advance(91 * day)
	assert.NotContains(t, kinds(bea), models.NoticeActMade, "old notifications are forgotten")
}

func TestANotificationNamesItsSubjectOnlyWhileTheReaderMaySeeIt(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada, bea := in.Founder, in.Member("bea")
		subjects := func() []string {
			return lists.Map(rig.Items[notify.Notification](bea.Get("/notifications")), func(n notify.Notification) string { return n.About })
		}
		report := ada.Report(rig.JSON{"title": "It guessed my diet", "audience": "members"})
		comment := bea.Create("/reports/"+report+"/comments", rig.JSON{"text": "Mine too."})
		ada.Create("/reports/"+report+"/comments", rig.JSON{"text": "Thank you.", "parent": comment})
		ada.Create("/proposals", rig.JSON{"kind": "accept_description", "description": ada.Describe(rig.JSON{"title": "Guessing"})})
		assert.ElementsMatch(t, []string{"It guessed my diet", "Accept “Guessing”?"}, subjects())
		bea.Page("/notifications").Expect(http.StatusOK, "It guessed my diet")

		ada.Patch("/reports/"+report, rig.JSON{"audience": "private"}).Expect(http.StatusOK)
		assert.NotContains(t, subjects(), "It guessed my diet")
	})
}
