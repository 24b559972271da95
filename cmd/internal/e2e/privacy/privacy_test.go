package privacy

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/i18n"
	"auditorium/web/page"
)

func TestNobodySeesWhatIsNotTheirs(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		w := newWorld(t, dialect)
		seen := map[string]bool{}
		for _, route := range w.routes(http.MethodGet) {
			for _, address := range w.addresses(route) {
				for _, viewer := range w.viewers() {
					w.inspect(viewer, "GET "+address, w.read(viewer, address), seen)
				}
				if !strings.HasPrefix(address, api.Prefix) {
					w.inspect(w.visitor, "ActivityPub "+address, w.readAsServer(address), seen)
				}
			}
		}
		for text, viewers := range w.secrets {
			assert.True(t, seen[text] || len(viewers) == 0, "%s was shown to nobody, so its absence proves nothing", text)
		}
		// Writes come last, as they change the world. What one answers, a refusal included, is a way to read too.
		for _, route := range w.routes(http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete) {
			if strings.HasSuffix(route.Path, "/sign-out") {
				continue
			}
			for _, address := range w.addresses(route) {
				for _, viewer := range []*rig.Client{w.visitor, w.practitioner, w.member, w.moderator} {
					w.inspect(viewer, route.Method+" "+address, w.write(viewer, route.Method, address), seen)
				}
			}
		}
	})
}

func (w *world) routes(methods ...string) []*echo.Route {
	handler, err := w.Handler()
	require.NoError(w.t, err)
	routes := slices.DeleteFunc(handler.Routes(), func(r *echo.Route) bool {
		return !slices.Contains(methods, r.Method) || strings.HasSuffix(r.Path, "*") || strings.HasPrefix(r.Path, "/static/")
	})
	slices.SortFunc(routes, func(a, b *echo.Route) int {
		return cmp.Or(slices.Index(methods, a.Method)-slices.Index(methods, b.Method), strings.Compare(a.Path, b.Path))
	})
	return routes
}

// addresses fills a route's parameters with every combination of their rows.
func (w *world) addresses(route *echo.Route) []string {
	paths, previous := []string{""}, ""
	for _, segment := range strings.Split(route.Path, "/")[1:] {
		values := []string{segment}
		if strings.HasPrefix(segment, ":") {
			values = w.rows[previous]
			assert.NotEmpty(w.t, values, "%s %s needs a row for %q", route.Method, route.Path, previous)
		}
		var longer []string
		for _, path := range paths {
			for _, value := range values {
				longer = append(longer, path+"/"+value)
			}
		}
		paths, previous = longer, segment
	}
	addresses := slices.Clone(paths)
	for _, query := range w.queries[strings.TrimPrefix(route.Path, api.Prefix)] {
		for _, path := range paths {
			addresses = append(addresses, path+"?"+query)
		}
	}
	return addresses
}

func usesToken(address string) bool {
	return strings.HasPrefix(address, api.Prefix) || inGateway(address)
}

func inGateway(address string) bool { return strings.HasPrefix(address, "/gateway/") }

func (w *world) read(viewer *rig.Client, address string) *rig.Response {
	if usesToken(address) {
		return viewer.Do(viewer.Request(http.MethodGet, address, nil))
	}
	return viewer.Page(address)
}

func (w *world) readAsServer(address string) *rig.Response {
	request := w.visitor.Request(http.MethodGet, address, nil)
	request.Header.Set("Accept", "application/activity+json")
	return w.visitor.Do(request)
}

func (w *world) write(viewer *rig.Client, method, address string) *rig.Response {
	if usesToken(address) {
		request := viewer.Request(method, address, strings.NewReader("{}"))
		request.Header.Set("Content-Type", "application/json")
		return viewer.Do(request)
	}
	request := viewer.Request(method, address, nil)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set(page.TokenHeader, viewer.FormToken(w.pageWithForm(viewer)))
	return viewer.Browse(request)
}

// everyMember matches the desk's choice of an owner, which lists all members and so points to none.
var everyMember = regexp.MustCompile(`"teammates":\[[^\]]*\]|(?s)<select [^>]*name="owner".*?</select>`)

func (w *world) inspect(viewer *rig.Client, asked string, response *rig.Response, seen map[string]bool) {
	who := cmp.Or(viewer.Handle, "a visitor")
	assert.Less(w.t, response.Status, http.StatusInternalServerError, "%s, as %s", asked, who)
	answer := strings.ToLower(fmt.Sprint(response.Header) + response.Unzipped())
	if slices.Contains(w.members(), viewer) {
		answer = everyMember.ReplaceAllString(answer, "")
	}
	if _, key, missing := strings.Cut(answer, i18n.MissingMark); missing {
		w.t.Errorf("%s uses a key that the catalogue lacks: %.60s", asked, key)
	}
	for _, text := range slices.Sorted(maps.Keys(w.secrets)) {
		// A search page repeats its query, so search for another word that stands beside a secret.
		if !strings.Contains(answer, text) {
			continue
		}
		seen[text] = true
		if !slices.Contains(w.secrets[text], viewer) {
			w.t.Errorf("LEAK: %s shows %s to %s", asked, text, who)
		}
	}
	holds := func(text string) bool { return strings.Contains(answer, strings.ToLower(text)) }
	if viewer != w.ghost && slices.ContainsFunc(w.anonymous, holds) && (holds(w.ghost.Handle) || holds(string(w.ghost.ID))) {
		w.t.Errorf("LEAK: %s shows anonymous text with its author to %s", asked, who)
	}
	if !slices.Contains(w.members(), viewer) && slices.ContainsFunc([]*rig.Client{w.member, w.owner, w.ghost}, func(c *rig.Client) bool { return holds(c.Handle) }) {
		w.t.Errorf("LEAK: %s shows %s the handle of a member who asked for no credit", asked, who)
	}
}

func (w *world) pageWithForm(viewer *rig.Client) string {
	if viewer == w.visitor {
		return "/sign-in"
	}
	return "/me"
}
