package tour

import (
	"bufio"
	"cmp"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/catalog"
	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

func TestMain(m *testing.M) { rig.Main(m) }

// unlinked matches the routes to which no link in the demo leads. Those that are pages are checked by their own feature's browser test.
var unlinked = regexp.MustCompile(`^/(api/|gateway/|\.well-known/|nodeinfo/|actors/|posts/|static/|healthz)|:secret`)

func TestEveryPageOfTheDemo(t *testing.T) {
	sites := startDemo(t)
	routes, err := rig.Start(t, database.SQLite).Handler()
	require.NoError(t, err)
	c := &crawler{t: t, routes: routes, sights: map[string]sight{}, reached: map[string]bool{}}
	roles := []models.Role{models.RoleVisitor, models.RolePractitioner, models.RoleMember, models.RoleModerator}
	for _, site := range sites {
		for _, role := range roles {
			c.crawl(site, role, "/", "/demo")
		}
	}
	for _, route := range routes.Routes() {
		if route.Method == http.MethodGet && !unlinked.MatchString(route.Path) {
			assert.True(t, c.reached[route.Path], "no link in the demo leads to %s", route.Path)
		}
	}
	for _, role := range roles {
		c.sights["/home/"+string(role)] = sight{site: sites[0], role: role, address: "/"}
	}
	delete(c.sights, "/")

	t.Run("the tour's stops", func(t *testing.T) {
		stops := regexp.MustCompile(`href="(http://[^/]+)(/demo/tour/\d+)"`).FindAllStringSubmatch(rig.NewClient(t, sites[0], "").Page("/demo").Text, -1)
		assert.GreaterOrEqual(t, len(stops), 8)
		for _, stop := range stops {
			visitor := rig.NewClient(t, stop[1], "")
			to, _, _ := strings.Cut(visitor.Page(stop[2]).Expect(http.StatusSeeOther).Header.Get("Location"), "#")
			visitor.Page(to).Expect(http.StatusOK)
		}
	})

	t.Run("in a browser", func(t *testing.T) {
		chromium, chosen := browser.Start(t), regexp.MustCompile(os.Getenv("AUDITORIUM_TEST_PAGES"))
		windows := map[sight]*browser.Person{}
		for _, kind := range slices.Sorted(maps.Keys(c.sights)) {
			if !chosen.MatchString(kind) {
				continue
			}
			s := c.sights[kind]
			who := sight{site: s.site, role: s.role}
			if windows[who] == nil {
				windows[who] = chromium.Person(s.site)
				if s.role != models.RoleVisitor {
					windows[who].Go("/demo").Click("As a " + string(s.role))
				}
			}
			windows[who].Go(s.address).Check(cmp.Or(catalog.Slug(kind), "home"))
		}
		t.Logf("%d kinds of page", len(c.sights))
	})
}

// startDemo runs the command as a newcomer would, and returns the addresses that it prints.
func startDemo(t *testing.T) (sites []string) {
	demo := exec.CommandContext(t.Context(), rig.Binary(t), "demo")
	demo.Dir, demo.Stderr = t.TempDir(), t.Output()
	demo.Cancel = func() error { return demo.Process.Signal(os.Interrupt) }
	output, err := demo.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, demo.Start())
	t.Cleanup(func() {
		_ = demo.Wait() // It reports the end of the test's context.
		assert.Zero(t, demo.ProcessState.ExitCode())
	})
	const instances = 3
	for lines := bufio.NewScanner(output); len(sites) < instances && lines.Scan(); {
		sites = append(sites, regexp.MustCompile(`http://[\d.:]+`).FindAllString(lines.Text(), 1)...)
	}
	require.Len(t, sites, instances)
	return sites
}
