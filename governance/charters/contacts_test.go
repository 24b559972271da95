package charters_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/governance/charters"
	"auditorium/governance/motions"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
	. "auditorium/policies/communitytest"
)

func start(t *testing.T) (*Community, *charters.Service) {
	c := New(t, database.SQLite)
	IgnoreJobs[models.PublicChange](c)
	return c, &charters.Service{DB: c.DB, Jobs: c.Jobs, Policy: c.Policy}
}

func TestAModeratorEditsContactsUnlessTheCharterReservesIt(t *testing.T) {
	c, s := start(t)
	edit := func(by Person, contact string) error {
		return Err(s.EditContacts(t.Context(), by.Actor(), charters.Contacts{Contact: &contact}))
	}
	Refused(t, edit(c.Member("bea"), "bea@example.org"), models.KindForbidden)
	for _, bad := range []string{"javascript:alert(1)", "write to us", "Ada <ada@example.org>", "example.org"} {
		Refused(t, edit(c.Founder, bad), models.KindInvalid)
	}
	helpline := []charter.SupportLink{{Label: "Helpline", URL: "tel:+15550100"}}
	Must(s.EditContacts(t.Context(), c.Founder.Actor(), charters.Contacts{Support: &helpline}))(t)
	for range 2 {
		require.NoError(t, edit(c.Founder, " hello?@example.org "))
	}
	assert.Equal(t, "mailto:hello%3F@example.org", c.Rules().About.ContactURL())
	assert.Equal(t, helpline, c.Rules().About.Support)
	entries := Must(database.Column[models.ID](c.Read().Table("ledger_entries").Where("kind = ?", models.EntryContactsEdited), "actor_id"))(t)
	assert.Equal(t, []models.ID{c.Founder.ID, c.Founder.ID}, entries, "saving the same again is no change")

	c.Amend(`{"moderation": {"edit_contacts": false}}`)
	Refused(t, edit(c.Founder, ""), models.KindForbidden)
}

func TestEditingContactsCancelsNoAmendment(t *testing.T) {
	c, s := start(t)
	kind, proposal := motions.AmendCharter{Policy: c.Policy, Jobs: c.Jobs}, models.Proposal{ID: models.NewID()}
	motion := models.Motion{Charter: json.RawMessage(`{"moderation": {"edit_contacts": false}}`), CharterVersion: 1}
	require.NoError(t, kind.Validate(c.Read(), c.Founder.Actor(), motion, &proposal))

	Must(s.EditContacts(t.Context(), c.Founder.Actor(), charters.Contacts{Contact: new("https://example.org/write")}))(t)
	assert.False(t, Must(s.Preview(t.Context(), c.Founder.Actor(), charters.Amendment{Charter: motion.Charter, Version: 1}))(t).Overtaken)
	c.Write(func(tx *database.Tx) error { return kind.Enact(tx, proposal) })
	assert.False(t, c.Rules().Moderation.EditContacts)
	assert.Equal(t, "https://example.org/write", c.Rules().About.Contact)
}
