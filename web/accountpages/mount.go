// Package accountpages lets people sign in, look after their own account, and read their notifications.
package accountpages

import (
	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/notify"
	"auditorium/web/page"
)

type handlers struct {
	accounts      *accounts.Service
	members       *members.Service
	notifications *notify.Service
	sendsMail     bool
}

// Mount adds the pages. They offer to reset a password by mail only where the instance sends any.
func Mount(router *page.Router, accounts *accounts.Service, members *members.Service, notifications *notify.Service, sendsMail bool) {
	h := handlers{accounts: accounts, members: members, notifications: notifications, sendsMail: sendsMail}
	router.Form("/sign-in", h.signInForm, h.signIn)
	router.Form("/sign-in/:secret", linkForm, h.redeemLink)
	router.Form("/recover", h.recoveryForm, h.recoverAccount)
	router.PostFrom("/passkey-sign-in/challenge", h.beginPasskeySignIn, h.signInForm)
	router.PostFrom("/passkey-sign-in", h.signInByPasskey, h.signInForm)
	router.Post("/sign-out", h.signOut)
	router.Form("/language", languageForm, h.chooseLanguage)

	router.Get("/me", h.account)
	router.PostFrom("/me/password", h.changePassword, h.account)
	router.PostFrom("/me/recovery-codes", h.replaceRecoveryCodes, h.account)
	router.PostFrom("/me/passkeys/challenge", h.beginPasskey, h.account)
	router.PostFrom("/me/passkeys", h.addPasskey, h.account)
	router.Post("/me/passkeys/:id/remove", h.removePasskey)
	router.Get("/me/logins", h.logins)
	router.PostFrom("/me/tokens", h.createToken, h.logins)
	router.Post("/me/logins/:id/revoke", h.revokeLogin)

	router.Get("/notifications", h.inbox)
	router.Post("/notifications/seen", h.markSeen)
	router.PostFrom("/notifications/settings", h.chooseTopics, h.inbox)
}
