package tour

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/i18n"
	"auditorium/models"
)

// sight is one page, as one role sees it.
type sight struct {
	site    string
	role    models.Role
	address string
	length  int
}

// crawler keeps the fullest example of each kind of page.
type crawler struct {
	t      *testing.T
	routes *echo.Echo
	sights map[string]sight
	// reached is every route that a link led to, whether or not it is a page.
	reached map[string]bool
}

// examplesOfEach bounds how many pages of one kind a role opens.
const examplesOfEach = 8

var (
	link = regexp.MustCompile(`(?:<a [^>]*href|<img [^>]*src|<form [^>]*method="get"[^>]*action)="([^"#]*)`)
	// Code, the demo's handles and addresses are the only places for a word with an underscore.
	notProse     = regexp.MustCompile(`(?s)<(code|pre|textarea|script)\b.*?</(code|pre|textarea|script)>|<[^>]*>|sample_\w+|https?://\S+`)
	internalName = regexp.MustCompile(`\b[a-z]+(_[a-z]+)+\b`)
	placeholder  = regexp.MustCompile(`\{[a-z]+\}`)
	// In a prompt, a word in braces is a blank for the member to fill.
	showsPrompts = regexp.MustCompile(`^/(workbench|examples|runs)`)
)

func (c *crawler) signIn(site string, role models.Role) *rig.Client {
	person := rig.NewClient(c.t, site, "")
	if role != models.RoleVisitor {
		person.Submit("/demo", "/demo/sign-in", url.Values{"role": {string(role)}}).Expect(http.StatusSeeOther)
	}
	return person
}

func (c *crawler) crawl(site string, role models.Role, starts ...string) {
	person, opened, queued := c.signIn(site, role), map[string]int{}, map[string]bool{}
	for queue := starts; len(queue) > 0; queue = queue[1:] {
		address := queue[0]
		_, kind := c.classify(address)
		if opened[kind]++; opened[kind] > examplesOfEach || strings.HasPrefix(address, "/demo/tour") { // The tour signs in as someone else.
			continue
		}
		for _, match := range link.FindAllStringSubmatch(c.open(person, sight{site: site, role: role, address: address}), -1) {
			if next := strings.TrimPrefix(html.UnescapeString(match[1]), site); strings.HasPrefix(next, "/") && !queued[next] {
				queued[next], queue = true, append(queue, next)
			}
		}
	}
}

// open checks what can be checked without a browser, and returns the HTML if the address is a page's.
func (c *crawler) open(person *rig.Client, s sight) string {
	route, kind := c.classify(s.address)
	page := person.Page(s.address)
	if !assert.Less(c.t, page.Status, http.StatusBadRequest, "a %s is led to %s", s.role, s.address) {
		return ""
	}
	c.reached[route] = true
	if page.Status != http.StatusOK || !strings.HasPrefix(page.Header.Get("Content-Type"), "text/html") {
		return ""
	}
	assert.False(c.t, strings.Contains(page.Text, i18n.MissingMark), "%s lacks a message", s.address)
	prose := notProse.ReplaceAllString(page.Text, " ")
	assert.Empty(c.t, internalName.FindAllString(prose, 3), "%s shows a %s an internal name", s.address, s.role)
	if !showsPrompts.MatchString(route) {
		assert.Empty(c.t, placeholder.FindAllString(prose, 3), "%s shows a %s an unfilled placeholder", s.address, s.role)
	}
	if s.length = len(page.Text); s.length > c.sights[kind].length {
		c.sights[kind] = s
	}
	return page.Text
}

// classify names a page by its route, and by the one parameter that changes what a form is for.
func (c *crawler) classify(address string) (route, kind string) {
	path, query, _ := strings.Cut(address, "?")
	found := c.routes.NewContext(nil, nil)
	c.routes.Router().Find(http.MethodGet, path, found)
	if route = found.Path(); route == "/*" || route == "" {
		route = path
	}
	if values, _ := url.ParseQuery(query); route == "/proposals/new" {
		return route, route + "/" + values.Get("kind")
	}
	return route, route
}
