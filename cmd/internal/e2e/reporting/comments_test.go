package reporting

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/discussion"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestCommentsFormThreads(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := start(t, dialect)
		id := c.bea.Report(rig.JSON{"audience": "public"})
		comments := "/reports/" + id + "/comments"
		first := c.cai.Create(comments, rig.JSON{"text": "zqretractedqz", "kind": "surprise"})
		reply := c.ada.Create(comments, rig.JSON{"text": "It did the same to me.", "kind": "more_evidence", "parent": first, "anonymous": true})
		rude := c.cai.Create(comments, rig.JSON{"text": "Something rude."})

		assert.Equal(t, models.CommentCounts{Total: 3, Surprise: 1, MoreEvidence: 1}, report(c.visitor, id).Comments)
		assert.Equal(t, []models.NoticeKind{models.NoticeCommentReply}, notices(c.cai))
		assert.Len(t, notices(c.bea), 3)
		assert.Equal(t, []string{first, reply, rude}, listed(c.visitor, comments+"?limit=1"))
		assert.Equal(t, []string{rude}, listed(c.bea, comments+"?limit=2&comment="+rude), "a link reaches a comment past the first page")
		assert.Equal(t, []string{first, reply, rude}, listed(c.bea, comments+"?limit=2&comment="+reply))

		other := c.bea.Report(nil)
		c.cai.Post("/reports/"+other+"/comments", rig.JSON{"text": "Astray.", "parent": first}).Expect(http.StatusUnprocessableEntity, "parent")
		c.cai.Post(comments, rig.JSON{"text": " ", "kind": "praise"}).Expect(http.StatusUnprocessableEntity, "text", "possible_fix")
		c.bea.Patch("/comments/"+first, rig.JSON{"text": "Not mine."}).Expect(http.StatusForbidden)
		c.ada.Delete("/comments/" + first).Expect(http.StatusForbidden)
		c.cai.Patch("/comments/"+first, rig.JSON{"kind": "counterpoint"}).Expect(http.StatusOK, `"edited":true`, "zqretractedqz")

		c.cai.Delete("/comments/" + first).Expect(http.StatusNoContent)
		c.hide("comment", rude)
		thread := rig.Items[discussion.Comment](c.bea.Get(comments))
		require.Len(t, thread, 3)
		assert.True(t, thread[0].Withdrawn)
		assert.Equal(t, models.Byline{}, thread[0].Byline)
		assert.Equal(t, models.ID(first), thread[1].Parent)
		assert.Equal(t, models.Byline{Anonymous: true}, thread[1].Byline)
		assert.True(t, thread[2].Hidden)
		assert.Empty(t, thread[0].Text+thread[2].Text)
		assert.Equal(t, models.CommentCounts{Total: 1, MoreEvidence: 1}, report(c.bea, id).Comments)
		c.cai.Get("/comments/"+rude).Expect(http.StatusOK, "Something rude.")
		c.bea.Page("/reports/"+id).Expect(http.StatusOK, "This comment was withdrawn.", "It did the same to me.", "A moderator hid this comment.")
	})
}

func TestACommentKeepsTheAudienceThatItWasWrittenFor(t *testing.T) {
	c := start(t, database.SQLite)
	id := c.bea.Report(rig.JSON{"audience": "members"})
	comments := "/reports/" + id + "/comments"
	early := c.cai.Create(comments, rig.JSON{"text": "Among ourselves."})
	c.bea.Patch("/reports/"+id, rig.JSON{"audience": "public"}).Expect(http.StatusOK)
	c.bea.Create(comments, rig.JSON{"text": "A reply could quote it.", "parent": early})
	c.cai.Create(comments, rig.JSON{"text": "By choice.", "audience": "members"})
	c.cai.Submit("/reports/"+id, comments, url.Values{"text": {"By the form."}, "members_only": {"true"}}).Expect(http.StatusSeeOther)
	open := c.cai.Create(comments, rig.JSON{"text": "For anyone."})

	assert.Equal(t, []string{open}, listed(c.visitor, comments))
	assert.Equal(t, 1, report(c.guest, id).Comments.Total)
	assert.Equal(t, 5, report(c.ada, id).Comments.Total)
	c.visitor.Get("/comments/" + early).Expect(http.StatusNotFound)

	c.bea.Patch("/reports/"+id, rig.JSON{"audience": "private"}).Expect(http.StatusOK)
	c.bea.Create(comments, rig.JSON{"text": "A note to myself.", "parent": open})
	assert.Len(t, notices(c.cai), 1, "nobody is told of a reply that they cannot read")
	c.cai.Get(comments).Expect(http.StatusNotFound)
	c.cai.Post(comments, rig.JSON{"text": "Too late."}).Expect(http.StatusNotFound)
	assert.Len(t, listed(c.cai, "/me/comments"), 4)
	c.cai.Delete("/comments/" + open).Expect(http.StatusNoContent)
	assert.NotContains(t, listed(c.cai, "/me/comments"), open)
}

func TestGuestsTakePartOnlyWhereTheCharterAllows(t *testing.T) {
	remark, check := rig.JSON{"text": "We are looking into it."}, rig.JSON{"clear": true, "understood": true}
	closed := start(t, database.SQLite)
	id := closed.bea.Report(rig.JSON{"audience": "public"})
	closed.guest.Post("/reports/"+id+"/comments", remark).Expect(http.StatusForbidden, "charter")
	closed.guest.Put("/reports/"+id+"/verification", check).Expect(http.StatusForbidden)
	closed.visitor.Post("/reports/"+id+"/comments", remark).Expect(http.StatusUnauthorized)
	assert.NotContains(t, closed.guest.Page("/reports/"+id).Expect(http.StatusOK).Text, "Post the comment")

	both := `{"roles": ["member", "practitioner"]}`
	open := start(t, database.SQLite, rig.WithCharter(`{"permissions": {"comment": `+both+`, "verify": `+both+`}}`))
	public, inside := open.bea.Report(rig.JSON{"audience": "public"}), open.bea.Report(rig.JSON{"audience": "members"})
	open.guest.Page("/reports/"+public).Expect(http.StatusOK, "Post the comment", "Send my answers")
	assert.Equal(t, []string{public}, listed(open.guest, "/verify"))
	verify(open.guest, public)
	comment := open.guest.Create("/reports/"+public+"/comments", remark)
	open.guest.Post("/reports/"+inside+"/comments", remark).Expect(http.StatusNotFound)
	open.cai.Create("/reports/"+public+"/comments", rig.JSON{"text": "About them.", "parent": comment, "audience": "members"})
	assert.Empty(t, notices(open.guest))
}
