package proposalpages

import (
	"strconv"

	"auditorium/governance/charters"
	"auditorium/governance/proposals"
	"auditorium/models"
	"auditorium/web/page"
)

// AmendPath is the amendment form.
const AmendPath = "/charter/amend"

// CharterPages is what the pages are made from.
type CharterPages struct {
	Charters  *charters.Service
	Proposals *proposals.Service
}

// MountCharter adds the pages.
func MountCharter(router *page.Router, p CharterPages) {
	router.Get("/charter", func(r *page.Request) error { return p.show(r, 0) })
	router.Get("/charter/versions", p.history)
	router.Get("/charter/versions/:version", p.numbered)
	router.Form(models.EditContactsPath, p.contacts, p.editContacts)
	router.Get(AmendPath, p.form)
	router.PostFrom("/charter/preview", p.preview, p.form)
}

func (p CharterPages) numbered(r *page.Request) error {
	version, err := strconv.Atoi(r.Param("version"))
	if err != nil || version < 1 {
		return models.NotFound()
	}
	return p.show(r, version)
}

func (p CharterPages) show(r *page.Request, version int) error {
	edition, err := p.Charters.Edition(r.Context(), r.Actor, version)
	if err != nil {
		return err
	}
	return r.Render(charterPage(edition))
}

func (p CharterPages) history(r *page.Request) error {
	history, err := p.Charters.History(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(historyPage(history))
}
