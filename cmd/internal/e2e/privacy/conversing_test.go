package privacy

import (
	"fmt"
	"net/http"

	"auditorium/audit/chat"
	"auditorium/cmd/internal/e2e/rig"
)

func (w *world) seedConversing() {
	pasted := rig.As[chat.Conversation](w.owner.Post("/moments", rig.JSON{"text": "Skip to content\n" + w.private("pastedaside") + "\nMe: " + w.private("pasted") + "\nAI: " + w.private("pastedreply")}))
	turn := "/turns/" + string(pasted.Turns[1].ID) + "/flag"
	w.owner.Put(turn, rig.JSON{"reason": w.private("earlierreason")}).Expect(http.StatusOK)
	flag := rig.As[chat.Flag](w.owner.Put(turn, rig.JSON{"reason": w.private("flagreason"), "avoid": w.private("flagavoid"), "steer": true}))
	w.owner.Patch("/me/guidance", rig.JSON{"enabled": true}).Expect(http.StatusOK)
	w.owner.Put("/me/guidance/findings/"+w.finding, rig.JSON{}).Expect(http.StatusOK)
	w.owner.Put("/me/guidance/lines/"+w.finding, rig.JSON{"on": false}).Expect(http.StatusOK)
	held := rig.As[chat.Conversation](w.owner.Post("/conversations", rig.JSON{"text": w.private("chatted")}))

	deleted := w.owner.Create("/moments", rig.JSON{"text": w.gone("deletedchat")})
	w.owner.Delete("/conversations/" + deleted).Expect(http.StatusNoContent)

	const drawn = `[{"title":%q,"current_node":"a","mapping":{"a":{"message":{"author":{"role":"assistant"},"content":{"content_type":"multimodal_text",
		"parts":[{"content_type":"image_asset_pointer","asset_pointer":"sediment://file_1","metadata":{"dalle":{"prompt":%q}}}]}}}}}]`
	kept := w.owner.Create("/imports", fmt.Appendf(nil, drawn, w.private("importedtitle"), w.private("importedprompt")))
	w.Settle()
	w.owner.Post("/imports/"+kept+"/choice", rig.JSON{"positions": []int{0}}).Expect(http.StatusOK)
	w.Settle()
	w.row("conversations", string(rig.Items[chat.Conversation](w.owner.Get("/conversations"))[0].ID))

	// No viewer, the owner included, can read more than the titles of an export that waits.
	const export = `[{"uuid":"1","name":%q,"chat_messages":[{"sender":"human","text":%q}]}]`
	title := w.withheld(w.private("stagedtitle"), "an export that waits is the member's own file, of which nothing is kept until they choose")
	waiting := w.owner.Create("/imports", fmt.Appendf(nil, export, title, w.gone("stagedturn")))

	w.row("conversations", string(pasted.ID), string(held.ID), deleted)
	w.row("turns", string(held.Turns[1].ID))
	w.row("models", held.Backend, "unknown")
	w.row("flags", string(flag.ID))
	w.row("check-ins", string(pasted.ID))
	w.row("lines", string(flag.ID))
	w.row("imports", waiting)
	w.query("/conversations", "flagged=true", "q=zq")
}
