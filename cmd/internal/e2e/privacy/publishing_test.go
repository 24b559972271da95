package privacy

import (
	"net/http"
	"net/http/httptest"
	"strings"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/exports"
	"auditorium/federation/webhooks"
)

func (w *world) seedPublishing() {
	respond := func(fields rig.JSON) string {
		return w.practitioner.Create("/findings/"+w.finding+"/responses", fields)
	}
	claim, question := respond(rig.JSON{"kind": "fixed", "version": "2.0"}), respond(rig.JSON{"kind": "question", "text": "Which version?"})
	retracted := respond(rig.JSON{"kind": "declined", "text": w.gone("retractedresponse")})
	w.practitioner.Delete("/responses/" + retracted).Expect(http.StatusNoContent)
	w.row("responses", claim, question, retracted)

	w.practitioner.Create("/desk/filters", rig.JSON{"name": w.secret("guestfilter", w.practitioner), "filter": rig.JSON{}})
	w.practitioner.Post("/desk/seen", rig.JSON{}).Expect(http.StatusNoContent)
	rig.Pass(rig.JSON{"kind": "recognise_speaker", "response": claim, "developer": "OpenAI"}, w.members()...)

	retests := "/responses/" + claim + "/retests"
	w.owner.Create(retests, rig.JSON{"outcome": "fixed", "text": w.gone("earlierretest"), "shareable": true})
	w.row("retests",
		w.owner.Create(retests, rig.JSON{"outcome": "still_happening", "text": w.forMembers("retest"), "report": w.privateReport}),
		w.ghost.Create(retests, rig.JSON{"outcome": "fixed", "text": w.byGhost("ghostly retest"), "shareable": true}))
	w.row("answers", w.ghost.Create("/responses/"+question+"/answers", rig.JSON{"text": w.byGhost("ghostly answer")}))

	receiver := httptest.NewServer(http.NotFoundHandler())
	w.t.Cleanup(receiver.Close)
	hook := rig.As[webhooks.Webhook](w.owner.Post("/webhooks", rig.JSON{
		"endpoint": receiver.URL + "/" + w.private("endpoint"), "filter": rig.JSON{"system": w.private("hookfilter")},
	}))
	w.secrets[w.withheld(strings.ToLower(hook.Secret[:24]), "whoever found the export could forge calls with it")] = []*rig.Client{w.owner}
	w.row("webhooks", string(hook.ID))
	w.row("filters", w.owner.Create("/desk/filters", rig.JSON{"name": w.private("filtername"), "filter": rig.JSON{"tag": w.private("savedtag")}}))

	w.seedLetters()
	w.owner.Patch("/desk/findings/"+w.finding, rig.JSON{
		"owner": w.member.ID, "note": w.forMembers("desknote"), "ticket": "https://tracker.example/" + w.forMembers("deskticket"),
		"group": w.stays(w.forMembers("deskgroup"), "a group is the team's"),
	}).Expect(http.StatusOK)
	w.query("/desk/table", "sort=owner&limit=1", "sort=group&limit=1", "owner="+string(w.member.ID))

	w.row("systems", "chatgpt", "public-with-consent", "public-without-consent")
	w.query("/findings", "updated_since=2000-01-01", "tag=stereotyping")
	w.query("/desk", "new=true", "tag=stereotyping")
	for _, format := range exports.Formats() {
		w.query("/findings/export", "format="+string(format))
		w.query("/findings/:id/export", "format="+string(format))
	}
}
