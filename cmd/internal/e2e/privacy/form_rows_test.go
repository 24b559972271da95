package privacy

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

// These forms add, remove or switch one thing, and need no answer that the walk cannot make up.
const plainForms = `
	/alt-offers/:id/accept /alt-offers/:id/delete /answers/:id/withdraw /backends/:id /comments/:id/withdraw
	/conversations /conversations/:id/delete /conversations/:id/evidence /conversations/:id/help /conversations/:id/original
	/conversations/:id/original/delete /conversations/:id/turns /descriptions/:id/dissents /descriptions/:id/reports
	/descriptions/:id/reports/:report/unlink /descriptions/:id/review /descriptions/:id/stance/withdraw /descriptions/:id/uncredit
	/descriptions/:id/withdraw /descriptions/new /desk/filters /desk/filters/:id/delete /desk/seen /dissents/:id/share /dissents/:id/withdraw
	/drives/:id/withdraw /examples /examples/:id/runs /examples/:id/withdraw /extension/pairing /findings/:id/letters /flags/:id/delete
	/follow-ups/:id/withdraw /followers/:id/remove /home/dismiss /imports/:id/delete /invitations /invitations/:id/revoke /join/:secret /language
	/letters/:id/end /letters/:id/sent /me/guidance /me/guidance/accepted /me/guidance/findings/:id /me/guidance/findings/:id/delete
	/me/guidance/lines/:id /me/logins/:id/revoke /me/passkeys/:id/remove /me/password /me/recovery-codes /me/stances/accepted
	/me/stances/history/forget /me/step-down /me/tokens /moderation/acts/:id/appeal /moments /notifications/seen /notifications/settings /outputs/:id
	/peer-rules/:id/lift /peers/webhooks/:id/end /proposals/:id/candidacy /proposals/:id/remarks /proposals/:id/withdraw
	/remarks/:id/withdraw /replies/:id/forward /reply/:secret /reply/:secret/responses/:id/withdraw /reports/:id/alt-offers /reports/:id/claim-link
	/reports/:id/comments /reports/:id/follow-ups /reports/:id/images /reports/:id/verification/withdraw /reports/:id/withdraw
	/reports/drafts/:id/discard /reports/drafts/:id/images /reports/muted /reports/new /responses/:id/answers /responses/:id/retests
	/responses/:id/withdraw /retests/:id/withdraw /runs/:id/delete /runs/:id/draft /runs/delete /sheets/:id/delete /studies/:id/cancel
	/studies/:id/cases/:case/consent /studies/:id/cases/:case/withdraw /subscriptions/:id/end /subscriptions/:id/images /translations/:id/withdraw
	/turns/:id/flag /turns/:id/without-guidance /variants/:id/withdraw /webhooks/:id/delete /webhooks/:id/test /responses/:id/ruling /findings/:id/responses`

func (w *world) seedForms() {
	w.seedMoreForms()
	for _, route := range strings.Fields(plainForms) {
		w.form(route)
	}
	w.form("/charter/preview", "charter.minority.backings", "7")
	w.form("/desk/findings", "findings", w.finding, "state", "closed")
	w.form("/drives/new", "starts_on", "2099-01-01", "ends_on", "2099-01-02")
	w.form("/imports/:id/choice", "all", "true")
	w.form("/me/erase", "confirm", w.owner.Handle)
	w.form("/me/lock")
	w.form("/me/mail", "address", "")
	w.form("/media/:id/black-out", "left", "1", "top", "1", "width", "9", "height", "9")
	w.form("/moderation/merges", "duplicate", "brusque", "original", "short")
	w.form("/moments", "text", "It guessed.")
	w.form("/peer-rules", "domain", "another.example")
	w.form("/proposals/:id/ballot", "choice", "abstain")
	w.form("/runs", "prompts[0]", "One", "layout", "single")
	w.form("/sign-in", "handle", "guest")
	w.form("/studies/:id/replies", "text", "A reply.")
	w.form("/studies/:id/replies/:reply/judgement", "verdict", "no")
	w.form("/studies/new", "written", "User: Hello\nAssistant: Hi\nUser: Dinner?", "arms[0].system", "ChatGPT")
	w.form("/subscriptions", "actor", fediverse.Start(w.t).Account("another").IRI)
	w.form("/webhooks", "endpoint", "http://"+rig.FreeAddress(w.t))
	w.forms["/descriptions/:id/translations"] = formRow{query: "edit="}
	w.forms["/charter/contacts"] = formRow{line: func(words string) string { return words + " https://help.example" }}

	target := func(f rig.Form) bool { return w.rewrite(f.Values.Get("target_kind"), f.Values.Get("target")) }
	subject := func(kind string) func(rig.Form) bool {
		return func(f rig.Form) bool { return w.rewrite(kind, strings.Split(f.Action, "/")[2]) }
	}
	w.formAbout("/complaints", target)
	w.formAbout("/moderation/acts", target)
	w.formAbout("/complaints/:id/dismiss", w.rewriteTarget("complaints", 2))
	w.formAbout("/complaints/:id/verdict", w.rewriteTarget("complaints", 2))
	w.formAbout("/moderation/acts/:id/lift", w.rewriteTarget("moderation_acts", 3))
	w.formAbout("/moderation/acts/:id/verdict", w.rewriteTarget("moderation_acts", 3))
	w.formAbout("/dissents/:id/proposal", subject("dissent"))
	w.formAbout("/dissents/:id/variant", subject("dissent"))
	w.formAbout("/reports/:id/consent", func(f rig.Form) bool { return f.Values.Get("shareable") == "true" && subject("report")(f) })
	w.formAbout("/reports/:id/verification", subject("report"))
	w.formAbout("/proposals", func(f rig.Form) bool {
		return f.Values.Get("kind") == string(models.AcceptDescription) && w.rewrite("description", f.Values.Get("description"))
	})
	w.formAbout("/replies/:id", w.rewriteReply)
	w.formAbout("/replies/:id/recognise", w.rewriteReply)

	w.formNotWalked("another server or program sends it, and no page", "/ap/actors/:actor/inbox", "/ap/inbox", "/share", "/mail/unsubscribe/:secret", "/reply/:secret/unsubscribe")
	w.formNotWalked("a script sends it", "/me/passkeys", "/me/passkeys/challenge", "/passkey-sign-in", "/passkey-sign-in/challenge", "/reports/drafts")
	w.formNotWalked("it needs mail, or a secret that works once",
		"/claims/:secret", "/letters/:id/remind", "/mail/confirm/:secret", "/mail/unsubscribe/:secret/now", "/recover", "/reply/:secret/stop", "/reset", "/reset/:secret",
		"/set-up/:secret", "/sign-in/:secret")
	w.formNotWalked("it is drawn only in answer to another form",
		"/conversations/:id/drafts", "/reports/:id/images/new", "/reports/drafts/:id/images/edit", "/sheets/:id/import", "/sheets/:id/preview")
	w.formNotWalked("it takes a file that is no image", "/blocklist", "/imports", "/sheets")
	w.formNotWalked("it ends the sign-in under which it would be remembered", "/sign-out")
	w.formNotWalked("it needs a state that this world is not in",
		"/descriptions/:id/confirmation", "/findings/:id/forward", "/findings/:id/take-up", "/followers/:id/approve", "/join", "/me/check-ins/:id",
		"/me/guidance/descriptions/:id", "/me/lock/afresh", "/me/lock/off", "/me/lock/open", "/moderation/acts/:id/purge", "/peers/:id/retry",
		"/proposals/:id/outcome", "/runs/:id/cancel")
}

// seedMoreForms puts before the viewers what the privacy walk must not touch, or has no need of.
func (w *world) seedMoreForms() {
	secretOf := func(answer *rig.Response) string { return path.Base(rig.As[struct{ URL string }](answer).URL) }
	w.row("join", secretOf(w.moderator.Post("/invitations", rig.JSON{})))
	recorded := rig.Items[struct{ ID string }](w.moderator.Get("/search?q=zqrecordedqz"))[0].ID
	w.row("reports", recorded)
	w.row("drafts", w.member.Create("/drafts", rig.JSON{"title": "Spare", "system": "", "observation": ""}))
	w.row("descriptions", w.owner.Describe(rig.JSON{"credit": true}))
	w.row("proposals", w.moderator.Create("/proposals", rig.JSON{"kind": "elect_moderators"}))
	acts, err := database.Column[string](w.DB.Read(w.t.Context()).Table("moderation_acts"), "id")
	require.NoError(w.t, err)
	w.row("acts", acts...)
	byHand := w.owner.Create("/runs", rig.JSON{"prompts": []string{"By hand"}, "systems": []rig.JSON{{"name": "ChatGPT"}}})
	w.owner.Post("/runs/"+byHand+"/outputs", rig.JSON{"cell": 0, "text": "An answer."})
	w.row("runs", byHand)
	w.form("/runs/:id/outputs", "text", "Another answer.")
	w.form("/outputs/:id/delete")
	w.query("/descriptions/:id/translations", "edit="+w.owner.Create("/descriptions/"+w.openDescription+"/translations", rig.JSON{
		"version": 1, "language": "fr", "title": "Titre", "text": "Texte.", "instead": "Demander.",
	}))
	w.query("/charter/amend", "section=minority")
	w.row("imports", w.member.Create("/imports", []byte(`[{"uuid":"1","name":"Spare","chat_messages":[{"sender":"human","text":"Hello"}]}]`)))
	w.row("webhooks", w.member.Create("/webhooks", rig.JSON{"endpoint": fediverse.Start(w.t).URL + "/inbox"}))
}

// rewrite has the author of something change its words, and reports whether it has one who can.
func (w *world) rewrite(kind, id string) bool {
	field := map[string]string{"report": "observation", "comment": "text", "description": "text", "dissent": "text"}[kind]
	return field != "" && slices.ContainsFunc(w.members(), func(member *rig.Client) bool {
		// Nobody else sees an edit of a private report, so it changes nothing for them.
		edited := member.Patch("/"+kind+"s/"+id, rig.JSON{field: fresh()})
		return edited.Status == http.StatusOK && !strings.Contains(edited.Text, `"audience":"private"`)
	})
}

// rewriteTarget changes what a complaint or an act is about. Its id is the given segment of the form's address.
func (w *world) rewriteTarget(table string, segment int) func(rig.Form) bool {
	return func(f rig.Form) bool {
		target, err := database.One[models.TargetRef](w.DB.Read(w.t.Context()).Table(table).Where("id = ?", strings.Split(f.Action, "/")[segment]))
		require.NoError(w.t, err)
		return w.rewrite(string(target.TargetKind), string(target.TargetID))
	}
}

func (w *world) rewriteReply(f rig.Form) bool {
	require.NoError(w.t, w.DB.Write(w.t.Context(), func(tx *database.Tx) error {
		return tx.Exec("UPDATE outside_replies SET html = ? WHERE id = ?", fresh(), strings.Split(f.Action, "/")[2]).Error
	}))
	return f.Values.Has("digest")
}
