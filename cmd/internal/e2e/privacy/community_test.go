package privacy

import (
	"net/http"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

func (w *world) seedCommunity() {
	w.row("logins", w.owner.Create("/me/tokens", rig.JSON{"name": w.private("tokenname"), "current_password": rig.Password}))
	w.row("invitations", w.owner.Create("/invitations", rig.JSON{}))
	w.row("members", string(w.owner.ID), string(w.ghost.ID))
	w.owner.Put("/notifications/settings", rig.JSON{"topics": []string{"vote", "reply"}}).Expect(http.StatusOK)
	// Making these takes an authenticator and a mail server, which have tests of their own.
	passkey := models.Passkey{ID: models.NewID(), MemberID: w.owner.ID, Name: w.private("passkeyname"), Credential: "{}"}
	require.NoError(w.t, w.DB.Write(w.t.Context(), func(tx *database.Tx) error {
		require.NoError(w.t, tx.Create(&passkey).Error)
		return tx.Create(&models.Mailbox{MemberID: w.owner.ID, Address: w.private("address") + "@example.org", Frequency: models.MailNever}).Error
	}))
	for _, link := range []string{"set-up", "join", "sign-in", "passkeys"} {
		w.row(link, "guessed")
	}
}
