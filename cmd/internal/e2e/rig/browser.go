package rig

import (
	"auditorium/cmd/internal/e2e/browser"
)

// Window opens a browser window in which the client is signed in.
func (c *Client) Window(b *browser.Browser, settings ...browser.Setting) *browser.Person {
	c.t.Helper()
	person := b.Person(c.site, settings...)
	if c.instance != nil {
		login := c.LoginCookie()
		person.Use(browser.Cookie(login.Name, login.Value)).Go("/healthz")
	}
	return person
}
