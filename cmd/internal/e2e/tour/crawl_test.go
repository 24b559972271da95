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
	internalName = regexp.MustCompile(`\b[a-z]+(_[a-z]+)+\b|\{[a-z_]+\}`)
)

func (c *crawler) crawl(site string, role models.Role, starts ...string) {
	person := rig.NewClient(c.t, site, "")
	if role != models.RoleVisitor {
		person.Submit("/demo", "/demo/sign-in", url.Values{"role": {string(role)}}).Expect(http.StatusSeeOther)
	}
	opened, queued := map[string]int{}, map[string]bool{}
	for queue := starts; len(queue) > 0; queue = queue[1:] {
		address := queue[0]
		route, kind := c.classify(address)
		if opened[kind]++; opened[kind] > examplesOfEach || strings.HasPrefix(address, "/demo/tour") { // The tour signs in as someone else.
			continue
		}
		page := person.Page(address)
		if !assert.Less(c.t, page.Status, http.StatusBadRequest, "a %s is led to %s", role, address) {
			continue
		}
		c.reached[route] = true
		if page.Status != http.StatusOK || !strings.HasPrefix(page.Header.Get("Content-Type"), "text/html") {
			continue
		}
		assert.False(c.t, strings.Contains(page.Text, i18n.MissingMark), "%s lacks a message", address)
		assert.Empty(c.t, internalName.FindAllString(notProse.ReplaceAllString(page.Text, " "), 3), "%s shows a %s an internal name", address, role)
		if len(page.Text) > c.sights[kind].length {
			c.sights[kind] = sight{site: site, role: role, address: address, length: len(page.Text)}
		}
		for _, match := range link.FindAllStringSubmatch(page.Text, -1) {
			if next := strings.TrimPrefix(html.UnescapeString(match[1]), site); strings.HasPrefix(next, "/") && !queued[next] {
				queued[next], queue = true, append(queue, next)
			}
		}
	}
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
