package privacy

import (
	"net/http"
	"path"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/exports"
	"auditorium/federation/letters"
)

func (w *world) seedLetters() {
	write := func(developer string) letters.Written {
		return rig.As[letters.Written](w.moderator.Post("/findings/"+w.finding+"/letters", rig.JSON{"developer": developer}))
	}
	// The walk never opens the unsent letter's link, so nothing may show it.
	const communitys = "a letter is the community's, and has no author"
	unsent, sent := write(w.stays(w.withheld(w.secret("unsentletter", w.moderator), communitys), communitys)), write("OpenAI")
	w.secrets[path.Base(unsent.ReplyURL)] = nil
	w.moderator.Post("/letters/"+string(sent.ID)+"/sent", nil).Expect(http.StatusOK)
	w.visitor.Create("/reply/"+path.Base(sent.ReplyURL), rig.JSON{"kind": "acknowledged"})
	w.query("/dossier", "finding="+w.finding+"&graphic=true", "tag=stereotyping")
	for _, format := range exports.Citations() {
		w.query("/findings/:id/export", "format="+string(format))
	}
	w.row("letters", string(sent.ID))
	w.row("reply", path.Base(sent.ReplyURL), "guessed")
}
