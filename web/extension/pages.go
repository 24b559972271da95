// Package extension is the browser extension, whose scripts are in source, and the pages that hand it out and pair it.
package extension

import (
	"io"
	"net/url"

	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/web/page"
)

// Path is the page that says how to install the extension, and pairs it.
const Path = "/extension"

// pairingPath is the one page in which the extension runs unasked, to take its token.
const pairingPath = Path + "/pairing"

// Pages serves the pages.
type Pages struct {
	Accounts *accounts.Service
	Members  *members.Service
}

// Mount adds the pages.
func Mount(router *page.Router, p Pages) {
	router.Get(Path, p.show)
	router.PostFrom(pairingPath, p.pair, p.show)
	for _, browser := range []Browser{Chromium, Firefox} {
		router.Get(browser.path(), browser.download)
	}
}

func (b Browser) path() string { return Path + "/" + string(b) + ".zip" }

func (b Browser) download(r *page.Request) error {
	site, err := url.Parse(r.AbsoluteURL(""))
	if err != nil {
		return err
	}
	return r.Download("auditorium-"+string(b)+".zip", "application/zip", func(w io.Writer) error { return WriteArchive(w, b, site) })
}

func (p Pages) show(r *page.Request) (err error) {
	var me members.Profile
	if r.Actor.IsMember() {
		if me, err = p.Members.Me(r.Context(), r.Actor); err != nil {
			return err
		}
	}
	return r.Render(guidePage(r.Actor, me.HasPassword))
}

func (p Pages) pair(r *page.Request) error {
	token, err := p.Accounts.CreateToken(r.Context(), r.Actor, accounts.TokenRequest{
		Name: i18n.T(r.Context(), "extension"), Scope: models.ScopeExtension, CurrentPassword: r.Form("current_password"),
	})
	if err != nil {
		return err
	}
	return r.Render(pairingPage(r.Actor.Handle, token.Token))
}
