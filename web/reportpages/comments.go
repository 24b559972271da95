package reportpages

import (
	"slices"

	"auditorium/audit/discussion"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

const commentsOnPage = 50

// thread is a comment with the replies to it that are on the same page.
type thread struct {
	discussion.Comment
	replies []thread
}

// threads nests a page of comments. A reply to one on an earlier page starts a thread, and a withdrawn one that nobody answered is left out.
func threads(comments []discussion.Comment) []thread {
	onPage, answers := map[models.ID]bool{}, map[models.ID][]discussion.Comment{}
	for _, comment := range comments {
		onPage[comment.ID] = true
	}
	for _, comment := range comments {
		parent := comment.Parent
		if !onPage[parent] {
			parent = ""
		}
		answers[parent] = append(answers[parent], comment)
	}
	var under func(parent models.ID) []thread
	under = func(parent models.ID) (found []thread) {
		for _, comment := range answers[parent] {
			found = append(found, thread{comment, under(comment.ID)})
		}
		return slices.DeleteFunc(found, func(t thread) bool { return t.Withdrawn && len(t.replies) == 0 })
	}
	return under("")
}

func commentKinds() []ui.Choice {
	return append([]ui.Choice{{Label: "comment.kind.none"}}, ui.Choices("comment.kind", models.CommentKinds())...)
}

func commentAction(id models.ID, verb string) string { return "/comments/" + string(id) + "/" + verb }

func (h handlers) comment(r *page.Request) error {
	remark := discussion.Remark{
		Text: r.Form("text"), Kind: models.CommentKind(r.Form("kind")), Parent: models.ID(r.Form("parent")),
		Audience: models.Audience(r.Form("audience")), Anonymous: r.Checked("anonymous"),
	}
	if r.Checked("members_only") {
		remark.Audience = models.AudienceMembers
	}
	comment, err := h.Discussion.Write(r.Context(), r.Actor, r.ID(), remark)
	if err != nil {
		return err
	}
	return r.Done(models.CommentPath(comment.Report, comment.ID), "comment.posted")
}

func (h handlers) editComment(r *page.Request) error {
	comment, err := h.Discussion.OwnComment(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(editCommentPage(comment))
}

func (h handlers) reviseComment(r *page.Request) error {
	correction := discussion.Correction{Text: new(r.Form("text")), Kind: new(models.CommentKind(r.Form("kind")))}
	comment, err := h.Discussion.Correct(r.Context(), r.Actor, r.ID(), correction)
	if err != nil {
		return err
	}
	return r.Done(models.CommentPath(comment.Report, comment.ID), "comment.revised")
}

func (h handlers) withdrawComment(r *page.Request) error {
	if err := h.Discussion.Withdraw(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(r.Referrer("/me/comments"), "comment.withdrawn")
}

func (h handlers) ownComments(r *page.Request) error {
	comments, err := h.Discussion.OwnComments(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(ownCommentsPage(comments))
}
