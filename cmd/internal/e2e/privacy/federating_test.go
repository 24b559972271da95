package privacy

import (
	"net/http"
	"path"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

func (w *world) seedFederating() {
	server := fediverse.Start(w.t)
	follower, replier := server.Account(w.foreign(w.forMembers("follower"))), server.Account("replier")
	follower.Follow(w.Instance)
	subscription := w.moderator.Create("/subscriptions", rig.JSON{"actor": server.Account(w.foreign(w.forMembers("subscribed"))).IRI})
	rule := w.moderator.Create("/peer-rules", rig.JSON{"domain": "blocked.example", "reason": w.forMembers("blockreason")})

	post := fediverse.PostOf(w.Instance, w.finding)
	replier.Send(w.Instance, "Create", replier.Reply(post, w.foreign(w.secret("heldreply", w.moderator))))
	direct := replier.Reply(post, w.gone("directmessage"))
	direct["to"] = fediverse.Community(w.Instance)
	replier.Send(w.Instance, "Create", direct)
	deleted := replier.Reply(post, w.gone("deletedreply"))
	replier.Send(w.Instance, "Create", deleted)
	replier.Send(w.Instance, "Delete", deleted["id"])
	response := replier.Reply(post, "")
	response["response"] = rig.JSON{"kind": "declined", "text": w.foreign(w.secret("heldresponse", w.moderator))}
	replier.Send(w.Instance, "Create", response)
	w.Settle()
	taken := w.owner.Create("/descriptions/"+w.publishedDescription+"/dissents", rig.JSON{"text": w.gone("senttheretaken"), "shareable": true})
	w.Advance(time.Minute)
	w.owner.Delete("/dissents/" + taken).Expect(http.StatusNoContent)
	w.Advance(time.Minute)

	firstID := func(list string) string {
		return rig.Items[struct{ ID string }](w.moderator.Get(list).Expect(http.StatusOK))[0].ID
	}
	posts, err := database.Column[string](w.DB.Read(w.t.Context()).Model(&models.Post{}), "id")
	require.NoError(w.t, err)
	require.Contains(w.t, posts, path.Base(post))
	w.row("posts", posts...)
	w.row("actors", "community", "publisher", "instance")
	w.row("nodeinfo", "2.1")
	w.row("activities", "create", "update", "wrapped_create", "delete")
	w.row(":kind", "1")
	w.row("quotes", "aHR0cHM6Ly9hLmV4YW1wbGUvMQ")
	w.row("subscriptions", subscription)
	w.row("peer-rules", rule)
	w.row("followers", firstID("/followers"))
	w.row("peers", firstID("/peers"))
	w.row("replies", firstID("/replies"))
	w.moderator.Post("/replies/"+firstID("/replies")+"/forward", rig.JSON{"reason": w.secret("forwardedreason", w.moderator)}).Expect(http.StatusNoContent)
	w.query("/replies", "state=shown", "state=hidden")
	w.query("/ap/actors/:actor/outbox", "page=first")
	revisions, err := database.Column[string](w.DB.Read(w.t.Context()).Model(&models.ReportRevision{}), "id")
	require.NoError(w.t, err)
	w.query("/ap/posts/:id/evidence", lists.Map(revisions, func(key string) string { return "key=" + key })...)
	w.query("/ap/posts/:id/replies", "page=first")
}
