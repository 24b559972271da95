package proposalpages

import (
	"auditorium/governance/charters"
	"auditorium/models"
	"auditorium/policies/charter"
	"auditorium/web/page"
)

// The fields have the names under which the charter reports their problems.
const (
	contactField = "charter.about.contact"
	supportField = "charter.about.support"
)

func (p CharterPages) contacts(r *page.Request) error {
	about, err := p.Charters.ContactsToEdit(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(contactsPage(about))
}

func (p CharterPages) editContacts(r *page.Request) error {
	_, err := p.Charters.EditContacts(r.Context(), r.Actor, charters.Contacts{
		Contact: new(r.Form(contactField)), Support: new(charter.LinksIn(r.Form(supportField))),
	})
	if err != nil {
		return err
	}
	return r.Done(models.ContactPath, "contacts.saved")
}
