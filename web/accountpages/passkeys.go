package accountpages

import (
	"net/http"

	"auditorium/internal/accounts"
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) beginPasskey(r *page.Request) error {
	challenge, err := h.accounts.BeginPasskey(r.Context(), r.Actor, accounts.PasskeyRequest{Name: r.Form("name"), CurrentPassword: r.Form("current_password")})
	if err != nil {
		return err
	}
	r.Repeatable()
	return r.Echo().JSON(http.StatusOK, challenge)
}

func (h handlers) addPasskey(r *page.Request) error {
	if _, err := h.accounts.AddPasskey(r.Context(), r.Actor, accounts.NewPasskey{Name: r.Form("name"), Credential: []byte(r.Form("credential"))}); err != nil {
		return err
	}
	return r.Done("/me", "passkey.added")
}

func (h handlers) removePasskey(r *page.Request) error {
	if err := h.accounts.RemovePasskey(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/me", "passkey.removed")
}

func (h handlers) beginPasskeySignIn(r *page.Request) error {
	challenge, err := h.accounts.BeginPasskeySignIn(r.Context())
	if err != nil {
		return err
	}
	r.Repeatable()
	return r.Echo().JSON(http.StatusOK, challenge)
}

func (h handlers) signInByPasskey(r *page.Request) error {
	secret, err := h.accounts.SignInByPasskey(r.Context(), models.LoginBrowser, []byte(r.Form("credential")))
	if err != nil {
		return err
	}
	return enter(r, secret)
}
