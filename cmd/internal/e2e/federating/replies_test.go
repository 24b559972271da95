package federating

import (
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/replies"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

// edited is a reply with other words, as of so many minutes into the year.
func edited(reply rig.JSON, content string, minute int) rig.JSON {
	edit := maps.Clone(reply)
	edit["content"], edit["updated"] = content, time.Date(2026, 1, 1, 0, minute, 0, 0, time.UTC)
	return edit
}

func (s scene) decide(reply replies.Reply, state replies.State) {
	s.Founder.Patch("/replies/"+string(reply.ID), rig.JSON{"state": state}).Expect(http.StatusNoContent)
}

func TestRepliesWaitForAModerator(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s := newScene(t, dialect)
		reply := s.stranger.Reply(s.post, "<p>We saw it too.</p>")
		s.stranger.Send(s.Instance, "Create", reply)
		assert.Empty(t, s.replies())
		s.Founder.Get("/notifications").Expect(http.StatusOK, string(models.NoticeReplyHeld))
		held := s.review(replies.StateHeld)[0]
		s.Member("bea").Patch("/replies/"+string(held.ID), rig.JSON{"state": "shown"}).Expect(http.StatusForbidden)

		s.decide(held, replies.StateShown)
		s.Visitor().Page("/findings/"+s.finding).Expect(http.StatusOK, "Replies from other servers", "We saw it too.")
		assert.Zero(t, s.shown().DissentCount, "it is nobody's dissent")
		assert.Equal(t, []any{reply["id"]}, at(fetch(s.Instance, s.post+"/replies"), "first")["orderedItems"])

		act := s.Founder.Create("/moderation/acts", rig.JSON{"kind": "hide", "target_kind": "reply", "target": held.ID, "reason": "Abuse"})
		s.Founder.Patch("/replies/"+string(held.ID), rig.JSON{"state": "shown"}).Expect(http.StatusConflict, "Undo that act")
		s.Founder.Post("/moderation/acts/"+act+"/lift", nil).Expect(http.StatusOK)

		s.stranger.Send(s.Instance, "Update", edited(reply, "Swapped.", 1))
		assert.Empty(t, s.replies(), "an edit waits as a new reply would")
		s.decide(held, replies.StateHidden)
		s.stranger.Send(s.Instance, "Update", edited(reply, "Swapped again.", 2))
		assert.Empty(t, s.review(replies.StateHeld), "no edit brings back what was hidden")
		expectOnLedger(t, s.Instance, models.EntryReplyShown, models.EntryReplyHidden)
	})
}

func TestNoReplyIsShownThatNoModeratorApproved(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite)
	reply := s.stranger.Reply(s.post, "Read.")
	s.stranger.Send(s.Instance, "Create", reply)
	read := s.review(replies.StateHeld)[0]
	underAct := func(kind models.ActKind, meanwhile func()) {
		act := s.Founder.Create("/moderation/acts", rig.JSON{"kind": kind, "target_kind": "reply", "target": read.ID, "reason": "Abuse"})
		meanwhile()
		s.Founder.Post("/moderation/acts/"+act+"/lift", nil).Expect(http.StatusOK)
	}

	s.stranger.Send(s.Instance, "Update", edited(reply, "Swapped before the click.", 1))
	s.Founder.Patch("/replies/"+string(read.ID), rig.JSON{"state": "shown", "digest": read.Digest}).Expect(http.StatusConflict, "since you read it")

	s.decide(read, replies.StateShown)
	underAct(models.ActHide, func() { s.stranger.Send(s.Instance, "Update", edited(reply, "Swapped while hidden.", 2)) })
	assert.Empty(t, s.replies())

	s.decide(read, replies.StateHidden)
	underAct(models.ActQuarantine, func() {})
	assert.Empty(t, s.replies())
}

func TestRepliesRepeatedAndOutOfOrder(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(showReplies))
	send := func(kind string, object any) { s.stranger.Send(s.Instance, kind, object) }

	reply := s.stranger.Reply(s.post, "First.")
	send("Update", edited(reply, "Last.", 1))
	send("Update", edited(reply, "Last.", 3))
	send("Update", edited(reply, "Between.", 2))
	send("Create", reply)
	assert.Equal(t, []string{"Last."}, s.replies())

	overtaken := s.stranger.Reply(s.post, "Deleted before it came.")
	send("Delete", overtaken["id"])
	send("Create", overtaken)

	narrowed := s.stranger.Reply(s.post, "Made private before it came.")
	private := edited(narrowed, "For followers.", 1)
	private["to"] = s.stranger.IRI + "/followers"
	send("Update", private)
	send("Create", narrowed)

	parent := s.stranger.Reply(s.post, "A parent that was never sent.")
	s.stranger.Serve(strings.TrimPrefix(parent["id"].(string), s.stranger.URL), parent)
	child := s.stranger.Reply(parent["id"].(string), "Its child.")
	child["cc"] = publisherOf(s.Instance)
	send("Create", child)
	assert.ElementsMatch(t, []string{"Last.", "A parent that was never sent.", "Its child."}, s.replies())
}

func TestWhatIsNotAPublicReplyIsNotKept(t *testing.T) {
	t.Parallel()
	s := newScene(t, database.SQLite, rig.WithCharter(showReplies))
	for _, to := range []string{fediverse.Community(s.Instance), s.stranger.IRI + "/followers"} {
		note := s.stranger.Reply(s.post, "betweenourselves")
		note["to"] = to
		s.stranger.Send(s.Instance, "Create", note)
	}
	vote := s.stranger.Reply(s.post, "")
	vote["name"], vote["to"] = "yes", publisherOf(s.Instance)
	s.stranger.Send(s.Instance, "Create", vote)
	before := s.shown()
	for _, kind := range []string{"Like", "Dislike", "EmojiReact", "Add", "Block", "Invented"} {
		s.stranger.Send(s.Instance, kind, s.post)
	}
	assert.Empty(t, s.replies())
	assert.Empty(t, s.Traces("betweenourselves"))
	assert.Equal(t, before, s.shown(), "remote actors never vote")
}

func TestOneServerCannotFillTheDiskWithReplies(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s := newScene(t, dialect, rig.WithCharter(showReplies))
		s.stranger.Send(s.Instance, "Create", s.stranger.Reply(s.post, "Within."))
		require.NoError(t, s.DB.Write(t.Context(), func(tx *database.Tx) error { return tx.Exec("UPDATE reply_allowances SET used = ?", 128<<20).Error }))
		late := s.stranger.Activity("Create", s.stranger.Reply(s.post, "Past."))
		assert.NotEmpty(t, s.stranger.Post(s.Instance, late).Expect(http.StatusTooManyRequests, "128 MB").Header.Get("Retry-After"))
		s.Advance(24 * time.Hour)
		s.stranger.Post(s.Instance, late).Expect(http.StatusAccepted)
		assert.Equal(t, []string{"Within.", "Past."}, s.replies())
	})
}
