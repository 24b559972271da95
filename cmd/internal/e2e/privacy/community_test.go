package privacy

import "auditorium/cmd/internal/e2e/rig"

func (w *world) seedCommunity() {
	w.row("logins", w.owner.Create("/me/tokens", rig.JSON{"name": w.private("tokenname")}))
	w.row("invitations", w.owner.Create("/invitations", rig.JSON{}))
	w.row("members", string(w.owner.ID), string(w.ghost.ID))
	for _, link := range []string{"set-up", "join", "sign-in", "passkeys"} {
		w.row(link, "guessed")
	}
}
