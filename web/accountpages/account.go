package accountpages

import (
	"auditorium/internal/accounts"
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) account(r *page.Request) error {
	profile, err := h.members.Me(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	passkeys, err := h.accounts.Passkeys(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(accountPage(profile, passkeySection(profile, passkeys, h.accounts.PasskeysWork())))
}

func (h handlers) changePassword(r *page.Request) error {
	if err := h.accounts.ChangePassword(r.Context(), r.Actor, r.Form("current_password"), r.Form("password")); err != nil {
		return err
	}
	return r.Done("/me", "account.password.done")
}

func (h handlers) replaceRecoveryCodes(r *page.Request) error {
	codes, err := h.accounts.ReplaceRecoveryCodes(r.Context(), r.Actor, r.Form("current_password"))
	if err != nil {
		return err
	}
	return r.Render(codesPage(codes))
}

func (h handlers) logins(r *page.Request) error {
	logins, err := h.accounts.Logins(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	me, err := h.members.Me(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(loginsPage(me, logins))
}

func (h handlers) createToken(r *page.Request) error {
	token, err := h.accounts.CreateToken(r.Context(), r.Actor, accounts.TokenRequest{
		Name: r.Form("name"), Scope: models.TokenScope(r.Form("scope")), CurrentPassword: r.Form("current_password"),
	})
	if err != nil {
		return err
	}
	address := "/api/v1"
	if token.Scope == models.ScopeGateway {
		address = "/gateway/v1"
	}
	return r.Render(tokenPage(token, r.AbsoluteURL(address)))
}

func (h handlers) revokeLogin(r *page.Request) error {
	if err := h.accounts.RevokeLogin(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/me/logins", "account.login.revoked")
}
