package accountpages

import (
	"io"

	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/mail"
	"auditorium/web/page"
)

const dataPath = "/me/data"

type dataHandlers struct {
	accounts  *accounts.Service
	members   *members.Service
	departure *members.Departures
	mail      *mail.Service
}

// MountData adds the pages.
func MountData(router *page.Router, logins *accounts.Service, people *members.Service, departure *members.Departures, mailer *mail.Service) {
	h := dataHandlers{accounts: logins, members: people, departure: departure, mail: mailer}
	router.Get(dataPath, h.show)
	router.Get("/me/export", page.SignedIn(h.export))
	router.PostFrom("/me/erase", h.erase, h.show)
	router.PostFrom("/me/mail", h.changeMail, h.show)
	router.Form(mail.ConfirmPath+":secret", h.showConfirm, h.confirm)
	router.Form("/reset", h.showForgotten, h.askForReset)
	router.Form(mail.ResetPath+":secret", h.showReset, h.reset)
}

func (h dataHandlers) show(r *page.Request) error {
	settings, err := h.mail.Settings(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	me, err := h.members.Me(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(dataPage(me, settings))
}

func (h dataHandlers) export(r *page.Request) error {
	return r.Download("auditorium-export.zip", "application/zip", func(out io.Writer) error {
		return h.departure.Export(r.Context(), r.Actor, out)
	})
}

func (h dataHandlers) erase(r *page.Request) error {
	if err := h.accounts.Confirm(r.Context(), r.Actor, r.Form("current_password")); err != nil {
		return err
	}
	if err := h.departure.Erase(r.Context(), r.Actor, r.Form("confirm")); err != nil {
		return err
	}
	if err := r.SignOut(); err != nil {
		return err
	}
	return r.Done("/", "data.erase.done")
}
