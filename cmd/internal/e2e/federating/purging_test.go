package federating

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/replies"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

func moderate(in *rig.Instance, kind models.ActKind, targetKind models.TargetKind, target models.ID) models.ID {
	return models.ID(in.Founder.Create("/moderation/acts", rig.JSON{"kind": kind, "target_kind": targetKind, "target": target, "reason": "It is unlawful."}))
}

func purge(t *testing.T, in *rig.Instance, quarantine models.ID) {
	t.Helper()
	require.NoError(t, in.Moderation.PurgeAsOperator(t.Context(), quarantine))
	in.Settle()
	in.Advance(time.Minute)
	in.Advance(time.Minute)
}

func TestPurgingAReplyReachesTheResponseThatItWasRecognisedAs(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		const words = "zqunlawfulqz"
		s := newScene(t, dialect, rig.WithCharter(showReplies))
		reply := s.stranger.Reply(s.post, words)
		s.stranger.Send(s.Instance, "Create", reply)
		id, page := s.review(replies.StateShown)[0].ID, "/findings/"+s.finding
		s.Founder.Post("/replies/"+string(id)+"/recognise", rig.JSON{"kind": "acknowledged"}).Expect(http.StatusNoContent)
		s.Visitor().Page(page).Expect(http.StatusOK, words)

		hidden := moderate(s.Instance, models.ActHide, models.TargetResponse, s.shown().Responses[0].ID)
		assert.NotContains(t, s.Visitor().Page(page).Text, words)
		s.Founder.Patch("/replies/"+string(id), rig.JSON{"state": "shown"}).Expect(http.StatusConflict)
		s.Founder.Post(models.ActPath(hidden)+"/lift", nil).Expect(http.StatusOK)
		assert.Equal(t, []string{words}, s.replies())

		quarantine := moderate(s.Instance, models.ActQuarantine, models.TargetReply, id)
		assert.NotContains(t, s.Visitor().Page(page).Text, words)
		purge(t, s.Instance, quarantine)
		s.stranger.Send(s.Instance, "Update", edited(reply, words+" again", 1))
		assert.Empty(t, s.Traces(words))
	})
}

func TestPurgingDestroysAReceivedFindingAndAReportWithTheirImages(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		const words = "zqunlawfulqz"
		home, away := rig.Start(t, dialect), rig.Start(t, dialect)
		away.Founder.Patch("/subscriptions/"+away.Subscribe(home), rig.JSON{"images": true}).Expect(http.StatusOK)
		image := home.Founder.Upload(mediatest.PhonePhoto(t, 1))
		report := home.Founder.Report(rig.JSON{
			"title": words, "audience": "public", "shareable": true,
			"evidence": []rig.JSON{{"kind": "images", "images": []rig.JSON{{"media": image, "alt": words}}}},
		})
		sent := publish(home, rig.JSON{"reports": []string{report}})
		arrived := awaitReceived(t, away, 1)[0].ID
		settle(home, away)
		require.NotEmpty(t, mediatest.Keys(t, away.Images.Store))

		purge(t, away, moderate(away, models.ActQuarantine, models.TargetFinding, arrived))
		home.Founder.Create("/descriptions/"+sent.description+"/dissents", rig.JSON{"text": "This sends it again.", "shareable": true})
		settle(home, away)
		assert.Empty(t, received(away))

		quarantine := moderate(home, models.ActQuarantine, models.TargetReport, models.ID(report))
		home.Founder.Get("/media/" + image).Expect(http.StatusNotFound)
		purge(t, home, quarantine)
		for _, in := range []*rig.Instance{home, away} {
			assert.Empty(t, in.Traces(words))
			assert.Empty(t, mediatest.Keys(t, in.Images.Store))
		}
	})
}

func TestHidingAResponseThatWasSentAwayHasItDropped(t *testing.T) {
	t.Parallel()
	s, desk := newScene(t, database.SQLite, rig.WithCharter(showReplies)), rig.Start(t, database.SQLite)
	desk.Subscribe(s.Instance)
	sent := desk.Founder.Create("/findings/"+string(awaitReceived(t, desk, 1)[0].ID)+"/responses", rig.JSON{"kind": "declined", "text": "An insult."})
	settle(desk, s.Instance)
	require.Len(t, s.shown().Responses, 1)
	moderate(desk, models.ActHide, models.TargetResponse, models.ID(sent))
	settle(desk, s.Instance)
	assert.Empty(t, s.shown().Responses)
}
