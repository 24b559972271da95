// Package datapages is where members take their data, leave, and choose whether to get e-mail.
package datapages

import (
	"io"

	"auditorium/governance/departure"
	"auditorium/internal/mail"
	"auditorium/web/page"
)

const dataPath = "/me/data"

type handlers struct {
	departure *departure.Service
	mail      *mail.Service
}

// Mount adds the pages.
func Mount(router *page.Router, departure *departure.Service, mailer *mail.Service) {
	h := handlers{departure: departure, mail: mailer}
	router.Get(dataPath, h.show)
	router.Get("/me/export", page.SignedIn(h.export))
	router.PostFrom("/me/erase", h.erase, h.show)
	router.PostFrom("/me/mail", h.changeMail, h.show)
	router.Form(mail.ConfirmPath+":secret", h.showConfirm, h.confirm)
	router.Form("/reset", h.showForgotten, h.askForReset)
	router.Form(mail.ResetPath+":secret", h.showReset, h.reset)
}

func (h handlers) show(r *page.Request) error {
	settings, err := h.mail.Settings(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(dataPage(r.Actor.Handle, settings))
}

func (h handlers) export(r *page.Request) error {
	return r.Download("auditorium-export.zip", "application/zip", func(out io.Writer) error {
		return h.departure.Export(r.Context(), r.Actor, out)
	})
}

func (h handlers) erase(r *page.Request) error {
	if err := h.departure.Erase(r.Context(), r.Actor, r.Form("confirm")); err != nil {
		return err
	}
	if err := r.SignOut(); err != nil {
		return err
	}
	return r.Done("/", "data.erase.done")
}
