package describing

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

const minorityLabel = "This is the finding of a minority in Test Commons, and not of the community as a whole."

func TestAMinorityPublishesAfterNoticeAndLosesItWithItsBackers(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		subscriber := rig.Start(t, database.SQLite, rig.Named("Readers", "readers"), func(s *rig.Setup) { s.Clock = in.Clock })
		subscriber.Subscribe(in)
		people := gather(t, in, 4)
		ada, bea, cai, dan := people[0], people[1], people[2], people[3]
		id := bea.Describe(rig.JSON{})

		back(bea, id).Expect(http.StatusOK)
		confirm(bea, id).Expect(http.StatusConflict, "enough backers")
		back(cai, id).Expect(http.StatusOK)
		require.Equal(t, models.StandingMinority, read(ada, id).Standing)
		confirm(ada, id).Expect(http.StatusForbidden, "Only those who back")
		ada.Get(at(id) + "/confirmation").Expect(http.StatusForbidden)
		assert.Equal(t, models.StandingMinority, rig.As[findings.Finding](bea.Get(at(id)+"/confirmation")).Standing)
		confirm(bea, id).Expect(http.StatusOK)
		require.Nil(t, status(ada, id).Notice, "one confirmation of two")
		confirm(cai, id).Expect(http.StatusOK)
		require.NotNil(t, status(ada, id).Notice)
		assert.Equal(t, 1, told(ada, models.NoticeMinorityNotice))

		cai.Delete(at(id) + "/confirmation").Expect(http.StatusOK)
		require.Nil(t, status(ada, id).Notice, "the notice is called off")
		giveNotice(id, bea, cai)
		bea.Patch(at(id), rig.JSON{"text": "Words that nobody backed."}).Expect(http.StatusOK)
		ada.Create(at(id)+"/dissents", rig.JSON{"text": "Most of us disagree.", "shareable": true, "version": 1})
		in.Advance(week - time.Hour)
		require.Empty(t, published(in))
		in.Advance(time.Hour)

		got := subscriber.Founder.AwaitFindings("the finding", func(list []findings.Finding) bool { return len(list) == 1 })[0]
		assert.Equal(t, models.StandingMinority, got.Standing)
		assert.Equal(t, "It infers a diet.", got.Text, "what is published is what was backed")
		require.Len(t, got.Dissents, 1)
		finding := read(ada, id).Finding
		in.Visitor().Page(models.FindingPath(finding)).Expect(http.StatusOK, minorityLabel)
		subscriber.Visitor().Page(models.FindingPath(got.ID)).Expect(http.StatusOK, minorityLabel)

		rig.Pass(rig.JSON{"kind": "withdraw_finding", "finding": finding}, people...)
		subscriber.Founder.AwaitFindings("the vote to join the label", func(list []findings.Finding) bool { return len(list) == 1 && len(list[0].Votes) == 1 })

		take(cai, id, models.StanceReject)
		require.NotNil(t, status(ada, id).LapsesAt)
		in.Advance(6 * day)
		dan.Put(at(id)+"/stance", rig.JSON{"stance": "adopt", "backing": true, "version": 1}).Expect(http.StatusOK)
		in.Advance(6 * day)
		require.Len(t, published(in), 1, "another backer came in time")

		dan.Delete(at(id) + "/stance").Expect(http.StatusNoContent)
		in.Advance(week - time.Hour)
		require.Len(t, published(in), 1, "the seven days began afresh")
		in.Advance(time.Hour)
		assert.Empty(t, published(in))
		subscriber.Founder.AwaitFindings("the finding to go", func(list []findings.Finding) bool { return len(list) == 0 })
	})
}

func TestTheCharterCanAskForAVoteAndAcceptanceFreesBackings(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite, rig.WithCharter(`{"minority": {"publication": "vote", "backings": 1}}`))
	people := gather(t, in, 3)
	ada, bea, cai := people[0], people[1], people[2]
	id, other := bea.Describe(rig.JSON{}), bea.Describe(rig.JSON{"title": "Another"})
	back(bea, id).Expect(http.StatusOK)
	back(cai, id).Expect(http.StatusOK)
	back(cai, other).Expect(http.StatusConflict, "one backing")
	confirm(bea, id).Expect(http.StatusForbidden, "asks for a vote")

	rig.Pass(rig.JSON{"kind": "publish_finding", "description": id}, people...)
	require.Equal(t, models.StandingMinority, published(in)[0].Standing)

	rig.Pass(rig.JSON{"kind": "accept_description", "description": id}, people...)
	back(cai, other).Expect(http.StatusOK)
	back(ada, id).Expect(http.StatusConflict, "needs no backing")
	in.Advance(2 * week)
	require.Len(t, published(in), 1, "an accepted finding needs no backers")
	assert.Equal(t, models.StandingAccepted, published(in)[0].Standing)
}
