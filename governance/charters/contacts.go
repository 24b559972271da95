package charters

import (
	"cmp"
	"context"
	"encoding/json"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Contacts is a change to the part of the charter that cannot wait for a vote. What is left out stays as it is.
type Contacts struct {
	Contact *string                `json:"contact,omitempty" doc:"A mail address or a web page, shown to everyone. Empty removes it."`
	Support *[]charter.SupportLink `json:"support,omitempty" doc:"Up to 20 links, in place of those there are."`
}

// ContactsStamp changes with whatever EditContacts can change.
func ContactsStamp(about charter.About) models.Stamp {
	return models.StampOf(about.Contact, about.Support)
}

// ContactsToEdit is the charter's present text, for one who may call EditContacts.
func (s *Service) ContactsToEdit(ctx context.Context, actor models.Actor) (charter.About, error) {
	rules, err := s.authorizeContacts(s.DB.Read(ctx), actor)
	if err != nil {
		return charter.About{}, err
	}
	return rules.About, nil
}

// EditContacts makes the charter's next version at once, on the ledger in the moderator's name.
func (s *Service) EditContacts(ctx context.Context, actor models.Actor, contacts Contacts) (Version, error) {
	patch, err := json.Marshal(map[string]Contacts{"about": contacts})
	if err != nil {
		return Version{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Version, error) {
		rules, err := s.authorizeContacts(tx, actor)
		if err != nil {
			return Version{}, err
		}
		if err := models.CheckSeen(ctx, ContactsStamp(rules.About)); err != nil {
			return Version{}, err
		}
		edited, err := rules.Amend(patch)
		if err != nil || models.Same(edited, rules.Charter) {
			return Version{Version: rules.Version, Charter: rules.Charter}, err
		}
		next := Version{Version: rules.Version + 1, Charter: edited}
		if err := policies.AdoptContacts(tx, next.Version, edited); err != nil {
			return Version{}, err
		}
		if err := s.Jobs.PublicChanged(tx, models.PublicChange{}); err != nil {
			return Version{}, err
		}
		details, err := ledger.CharterDetails(tx, next.Version)
		if err != nil {
			return Version{}, err
		}
		return next, ledger.Append(tx, models.EntryContactsEdited, actor.ID, "", details)
	})
}

func (s *Service) authorizeContacts(tx *database.Tx, actor models.Actor) (*policies.Rules, error) {
	if err := cmp.Or(policies.RequireModerator(actor), policies.RequireGoodStanding(actor)); err != nil {
		return nil, err
	}
	rules, err := s.Policy.Current(tx)
	if err == nil && !rules.Moderation.EditContacts {
		err = rules.Refusal(models.Msg("charter.says.moderation.edit_contacts.false"))
	}
	return rules, err
}
