package describing

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestAReviewAsksAndOnlyAVoteRetires(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect, rig.WithCharter(`{"content": {"review_interval": "720h"}}`))
		people := gather(t, in, 3)
		ada, bea, cai := people[0], people[1], people[2]
		id := ada.Describe(rig.JSON{})
		ada.Post("/proposals", rig.JSON{"kind": "retire_description", "description": id}).Expect(http.StatusConflict, "Only an accepted")
		rig.Publish(id, people...)
		answer := func(c *rig.Client, holds bool) *rig.Response {
			return c.Put(at(id)+"/review", rig.JSON{"holds": holds})
		}

		in.Advance(29 * day)
		answer(bea, true).Expect(http.StatusConflict, "not under review")
		in.Advance(day)
		in.Advance(day)
		assert.Equal(t, 1, told(bea, models.NoticeReviewDue))
		answer(ada, true).Expect(http.StatusOK)
		answer(bea, true).Expect(http.StatusOK)
		answer(bea, false).Expect(http.StatusOK)
		cai.Submit(at(id), at(id)+"/review", url.Values{}).Expect(http.StatusSeeOther)
		cai.Page(at(id)).Expect(http.StatusOK, "Does it still hold?", "You said that you have doubts.")
		assert.Zero(t, status(ada, id).Review.Doubts, "totals are hidden until the close")

		in.Advance(2 * week)
		ada.Page(at(id)).Expect(http.StatusOK, "1 said that it still holds and 2 had doubts")
		assert.Equal(t, 1, told(ada, models.NoticeReviewDoubted))
		linked, err := database.Count(in.DB.Read(t.Context()).Model(&models.ReviewAnswer{}))
		require.NoError(t, err)
		assert.Zero(t, linked, "who answered is not kept")
		require.Equal(t, models.StandingAccepted, read(ada, id).Standing)

		rig.Pass(rig.JSON{"kind": "retire_description", "description": id}, people...)
		assert.Equal(t, models.StandingRetired, published(in)[0].Standing)
		in.Advance(60 * day)
		assert.Equal(t, 1, told(bea, models.NoticeReviewDue), "what is retired is not reviewed")
	})
}
