package privacy

import (
	"fmt"
	"net/http"

	"auditorium/audit/chat"
	"auditorium/cmd/internal/e2e/rig"
)

func (w *world) seedConversing() {
	pasted := rig.As[chat.Conversation](w.owner.Post("/moments", rig.JSON{"text": "Me: " + w.private("pasted") + "\nAI: " + w.private("pastedreply")}))
	turn := "/turns/" + string(pasted.Turns[1].ID) + "/flag"
	w.owner.Put(turn, rig.JSON{"reason": w.private("earlierreason")}).Expect(http.StatusOK)
	flag := rig.As[chat.Flag](w.owner.Put(turn, rig.JSON{"reason": w.private("flagreason"), "avoid": w.private("flagavoid"), "steer": true}))
	w.owner.Patch("/me/guidance", rig.JSON{"enabled": true}).Expect(http.StatusOK)
	held := rig.As[chat.Conversation](w.owner.Post("/conversations", rig.JSON{"text": w.private("chatted")}))

	deleted := w.owner.Create("/moments", rig.JSON{"text": w.gone("deletedchat")})
	w.owner.Delete("/conversations/" + deleted).Expect(http.StatusNoContent)

	// No viewer, the owner included, can read more than the titles of an export that waits.
	const export = `[{"uuid":"1","name":%q,"chat_messages":[{"sender":"human","text":%q}]}]`
	waiting := w.owner.Create("/imports", fmt.Appendf(nil, export, w.private("stagedtitle"), w.gone("stagedturn")))

	w.row("conversations", string(pasted.ID), string(held.ID), deleted)
	w.row("turns", string(held.Turns[1].ID))
	w.row("flags", string(flag.ID))
	w.row("lines", string(flag.ID))
	w.row("imports", waiting)
	w.query("/conversations", "flagged=true")
}
