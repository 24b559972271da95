package rig

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
)

// Password is that of everyone who joins through the rig with one.
const Password = "correct horse battery"

// Visitor is someone who is not signed in.
func (in *Instance) Visitor() *Client { return NewClient(in.t, in.URL, "") }

// Client acts as the holder of a new account.
func (in *Instance) Client(account members.Welcome) *Client {
	c := NewClient(in.t, in.URL, account.Secret)
	c.ID, c.Handle, c.instance = account.ID, account.Handle, in
	return c
}

// Member adds a member as the operator would. In the first 14 days they are established at once.
func (in *Instance) Member(handle string) *Client {
	in.t.Helper()
	added, err := in.Members.Add(in.t.Context(), []string{handle}, models.LoginToken)
	require.NoError(in.t, err)
	return in.Client(added[0])
}

// Practitioner has the founder invite a guest, who joins.
func (in *Instance) Practitioner(handle string) *Client {
	in.t.Helper()
	return in.join(handle, models.RolePractitioner)
}

// Joiner has the founder invite a member, who joins with a password, and so with the lock unless the charter says otherwise.
func (in *Instance) Joiner(handle string) *Client {
	in.t.Helper()
	return in.join(handle, models.RoleMember)
}

func (in *Instance) join(handle string, role models.Role) *Client {
	in.t.Helper()
	invitation := As[members.Invitation](in.Founder.Post("/invitations", JSON{"role": role}).Expect(http.StatusCreated))
	joined := in.Visitor().Post("/join/"+invitation.Code, JSON{"handle": handle, "password": Password})
	return in.Client(As[members.Welcome](joined.Expect(http.StatusCreated)))
}

// Actor is the client as a service sees them now.
func (c *Client) Actor() models.Actor {
	c.t.Helper()
	actor, err := c.instance.Accounts.Identify(c.t.Context(), models.LoginToken, c.Token)
	require.NoError(c.t, err)
	return actor
}

// LoginCookie is the cookie of a browser in which the client is signed in.
func (c *Client) LoginCookie() *http.Cookie {
	c.t.Helper()
	var (
		secret string
		err    error
	)
	if c.Actor().Lock == models.LockOn {
		secret, err = c.instance.Accounts.SignIn(c.t.Context(), models.LoginBrowser, c.Handle, Password)
	} else {
		secret, err = database.Change(c.t.Context(), c.instance.DB, func(tx *database.Tx) (string, error) {
			return accounts.Issue(tx, c.ID, models.LoginBrowser)
		})
	}
	require.NoError(c.t, err)
	return &http.Cookie{Name: loginCookieName(c.t, c.instance.Site), Value: secret}
}

// In is the same client, reporting failures to a subtest.
func (c *Client) In(t testing.TB) *Client {
	same := *c
	same.t = t
	return &same
}

// At is the same client, sending to another process of the instance.
func (c *Client) At(twin *Instance) *Client {
	same := *c
	same.site = twin.URL
	return &same
}
