package accountpages

import (
	"auditorium/internal/accounts"
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) signInForm(r *page.Request) error {
	about, err := h.members.Introduction(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(signInPage(about.Admission, h.accounts.PasskeysWork(), h.sendsMail))
}

func (h handlers) signIn(r *page.Request) error {
	secret, err := h.accounts.SignIn(r.Context(), models.LoginBrowser, r.Form("handle"), r.Form("password"))
	if err != nil {
		return err
	}
	return enter(r, secret)
}

// enter signs the browser in, and leads on to the page that asked for that.
func enter(r *page.Request, secret string) error {
	if err := r.SignIn(secret); err != nil {
		return err
	}
	return r.Redirect(r.Query("next"))
}

// linkForm asks for a click, since chat apps and mail scanners open links before their owners do.
func linkForm(r *page.Request) error {
	return r.Render(linkPage(accounts.SignInLinkPath(r.Param("secret"))))
}

func (h handlers) redeemLink(r *page.Request) error {
	secret, err := h.accounts.RedeemLink(r.Context(), models.LoginBrowser, r.Param("secret"))
	if err != nil {
		return err
	}
	if err := r.SignIn(secret); err != nil {
		return err
	}
	return r.Done("/me", "account.link.done", "handle", r.Actor.Handle)
}

func (h handlers) recoveryForm(r *page.Request) error { return r.Render(recoveryPage(h.sendsMail)) }

func (h handlers) recoverAccount(r *page.Request) error {
	recovery := accounts.Recovery{Handle: r.Form("handle"), Code: r.Form("code"), Password: r.Form("password")}
	secret, err := h.accounts.Recover(r.Context(), models.LoginBrowser, recovery)
	if err != nil {
		return err
	}
	if err := r.SignIn(secret); err != nil {
		return err
	}
	return r.Done("/me", "account.recover.done")
}

func (h handlers) signOut(r *page.Request) error {
	// A second tap, or another tab, finds nobody signed in.
	if r.Actor.SignedIn() {
		if err := h.accounts.SignOut(r.Context(), r.Actor); err != nil {
			return err
		}
	}
	if err := r.SignOut(); err != nil {
		return err
	}
	return r.Done("/", "account.signed_out")
}
