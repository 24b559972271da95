package tour

import (
	"bufio"
	"fmt"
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

var (
	// notPages matches the routes that answer programs.
	notPages = regexp.MustCompile(`^/(api/|gateway/|ap/|\.well-known/|nodeinfo/|static/|healthz|manifest|findings\.|media/copy-|guide/pictures/|responses/:id$)|/similar$`)
	// unlinked are the pages that only a form or a withdrawal leads to. The browser test of the package named checks each.
	unlinked = map[string]string{
		"/set-up/:secret":                "community",
		"/descriptions/:id/confirmation": "describing",
		"/reports/drafts/:id/images":     "workbench",
		"/media/:id/black-out":           "workbench",
		"/reply/:secret":                 "publishing",
		"/reports/:id/images/new":        "submitting",
		"/descriptions/link":             "reporting",
		"/sheets/:id/preview":            "reporting",
		"/claims/:secret":                "reporting",
		"/me/withdrawals":                "federating",
		"/webhooks/:id":                  "publishing",
	}
	// mainPath matches the pages on a member's way from a harm to a vote.
	mainPath = regexp.MustCompile(`^/(home/member|conversations/:id/help|me/guidance|reports/new|studies/:id/judge|(reports|descriptions|proposals|findings)/:id(/differently)?)$`)
	// mailed are the pages that a letter or the operator leads to. They ask before they look at the secret.
	mailed = []string{"/reset", "/reset/sample", "/mail/confirm/sample", "/mail/unsubscribe/sample", "/sign-in/sample", "/reply/sample/stop", "/reply/sample/unsubscribe"}
)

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
	for _, address := range mailed {
		c.open(c.signIn(sites[0], models.RoleVisitor), sight{site: sites[0], role: models.RoleVisitor, address: address})
	}
	// These continue lists that the demo has too few rows to overflow.
	for route, rest := range map[string]string{"/descriptions/:id": "/variants", "/findings/:id": "/replies"} {
		s := c.sights[route]
		path, _, _ := strings.Cut(s.address, "?")
		c.open(c.signIn(s.site, s.role), sight{site: s.site, role: s.role, address: path + rest})
	}
	for _, route := range routes.Routes() {
		if route.Method == http.MethodGet && !notPages.MatchString(route.Path) && unlinked[route.Path] == "" {
			assert.True(t, c.reached[route.Path], "no link in the demo leads to %s", route.Path)
		}
	}
	for _, role := range roles {
		c.sights["/home/"+string(role)] = sight{site: sites[0], role: role, address: "/"}
	}
	delete(c.sights, "/")

	t.Run("every stop opens", func(t *testing.T) {
		stops := regexp.MustCompile(`href="(http://[^/]+)(/demo/tour/\d+)"`).FindAllStringSubmatch(rig.NewClient(t, sites[0], "").Page("/demo").Text, -1)
		require.NotEmpty(t, stops)
		for _, stop := range stops {
			visitor := rig.NewClient(t, stop[1], "")
			to, _, _ := strings.Cut(visitor.Page(stop[2]).Expect(http.StatusSeeOther).Header.Get("Location"), "#")
			visitor.Page(to).Expect(http.StatusOK)
		}
	})

	t.Run("in a browser", func(t *testing.T) {
		chosen := regexp.MustCompile(os.Getenv("AUDITORIUM_TEST_PAGES"))
		chromium, windows := browser.Start(t), map[sight]*browser.Person{}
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
			window, name := windows[who], catalog.Slug(kind)
			window.Use(browser.InLanguage("en")).Go(s.address).Check(name)
			window.Use(browser.InLanguage("es"), browser.Phone).Reload().Sees("Esto es una demostración").Screenshot(name + "-es-phone")
			assert.Empty(t, window.Overflow(), "%s is wider than a phone in Spanish", name)
			assert.Empty(t, window.SmallTargets(), "%s has targets that are small for a finger", name)
			if mainPath.MatchString(kind) {
				window.Use(browser.InLanguage("ar")).Reload().Sees("هذا عرض تجريبي").Screenshot(name + "-ar-phone")
				assert.Empty(t, window.Overflow(), "%s is wider than a phone in Arabic", name)
				assert.Empty(t, window.Violations(), "%s in Arabic", name)
			}
		}
		t.Logf("%d kinds of page", len(c.sights))

		visitor := chromium.Person(sites[0], browser.NoScript).Go("/demo").Click("Start the tour")
		for n := 1; n < 12; n++ {
			visitor.Sees(fmt.Sprintf("Stop %d of 12.", n)).Screenshot(fmt.Sprintf("stop-%d-desktop", n)).Click("Next stop")
		}
		visitor.Sees("Stop 12 of 12.").Screenshot("stop-12-desktop").Click("More to see").Sees("Try Auditorium")
	})
}

// startDemo runs the command as a newcomer would, and returns the addresses that it prints.
func startDemo(t *testing.T) (sites []string) {
	addr := rig.FreeAddress(t)
	demo := exec.CommandContext(t.Context(), rig.Binary(t), "demo", "--addr", addr)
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
	require.Equal(t, "http://"+addr, sites[0])
	return sites
}

func TestTheDemoListensOnLoopbackOnly(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), rig.Binary(t), "demo", "--addr", "0.0.0.0:0").CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(output), "loopback only")
}
