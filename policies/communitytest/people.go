package communitytest

import (
	"strings"
	"time"

	"auditorium/internal/database"
	"auditorium/models"
)

// Visitor is someone who is not signed in.
var Visitor = models.Actor{Role: models.RoleVisitor}

// Person has an account.
type Person struct {
	ID     models.ID
	Handle string

	community *Community
}

// Actor is the person as a request of theirs would find them now, after any sanction or election.
func (p Person) Actor() models.Actor {
	c := p.community
	c.t.Helper()
	tx := c.Read()
	actor := Must(database.One[models.Member](tx.Where("id = ?", p.ID)))(c.t).Actor(tx.Now)
	actor.Scope = models.ScopeFull
	return actor
}

// Person is the holder of an account that the test made by other means.
func (c *Community) Person(id models.ID) Person {
	c.t.Helper()
	p := Person{ID: id, community: c}
	p.Handle = p.Actor().Handle
	return p
}

// Member adds an established member.
func (c *Community) Member(handle string) Person {
	c.t.Helper()
	return c.add(handle, func(*models.Member) {})
}

// Newcomer adds a member who has the charter's tenure still to serve.
func (c *Community) Newcomer(handle string) Person {
	c.t.Helper()
	return c.add(handle, func(m *models.Member) { m.EstablishedAt = m.JoinedAt.Add(c.Rules().Membership.Tenure.Std()) })
}

// Moderator adds an established member at the start of a term.
func (c *Community) Moderator(handle string) Person {
	c.t.Helper()
	return c.add(handle, func(m *models.Member) { m.ModeratorUntil = new(m.JoinedAt.Add(c.Rules().Moderation.Term.Std())) })
}

// Practitioner adds a guest from an AI team.
func (c *Community) Practitioner(handle string) Person {
	c.t.Helper()
	return c.add(handle, func(m *models.Member) { m.Role = models.RolePractitioner })
}

func (c *Community) add(handle string, adjust func(*models.Member)) Person {
	c.t.Helper()
	now := c.Clock.Now()
	member := models.Member{
		ID: models.NewID(), Handle: handle, HandleKey: strings.ToLower(handle), Role: models.RoleMember, State: models.MemberActive,
		JoinedAt: now, EstablishedAt: now, ActiveOn: now.Truncate(24 * time.Hour),
	}
	adjust(&member)
	c.Write(func(tx *database.Tx) error { return tx.Create(&member).Error })
	return Person{ID: member.ID, Handle: handle, community: c}
}
