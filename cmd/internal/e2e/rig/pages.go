package rig

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/models"
	"auditorium/web/ui"
)

var formToken = regexp.MustCompile(`name="` + ui.TokenField + `" value="([^"]+)"`)

// Page fetches a page as a browser in which the client is signed in.
func (c *Client) Page(path string) *Response {
	c.t.Helper()
	return c.Browse(c.Request(http.MethodGet, path, nil))
}

// FormToken is the CSRF token of the first form on a page.
func (c *Client) FormToken(page string) string {
	c.t.Helper()
	token := formToken.FindStringSubmatch(c.Page(page).Text)
	require.NotNil(c.t, token, "%s has no form", page)
	return token[1]
}

// Submit posts a form that is on the given page.
func (c *Client) Submit(page, action string, fields url.Values) *Response {
	c.t.Helper()
	request := c.Request(http.MethodPost, action, strings.NewReader(fields.Encode()+"&"+ui.TokenField+"="+url.QueryEscape(c.FormToken(page))))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return c.Browse(request)
}

// Browse sends a request with the client's cookies in place of their token, and keeps those that come back.
func (c *Client) Browse(request *http.Request) *Response {
	c.t.Helper()
	if c.instance != nil && len(c.cookies) == 0 {
		login := c.LoginCookie()
		c.cookies[login.Name] = login
	}
	request.Header.Del("Authorization")
	if request.Header.Get("Accept") == "" {
		request.Header.Set("Accept", "text/html")
	}
	for _, cookie := range c.cookies {
		request.AddCookie(cookie)
	}
	response := c.Do(request)
	for _, cookie := range (&http.Response{Header: response.Header}).Cookies() {
		if c.cookies[cookie.Name] = cookie; cookie.MaxAge < 0 {
			delete(c.cookies, cookie.Name)
		}
	}
	return response
}

func loginCookieName(t testing.TB, site models.Site) string {
	t.Helper()
	address, err := url.Parse(string(site))
	require.NoError(t, err)
	name := "auditorium" + address.Port() + "_login"
	if address.Scheme == "https" {
		return "__Host-" + name
	}
	return name
}
