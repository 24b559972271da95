package privacy

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
	"auditorium/web/ui"
)

// formRow is what the walk of forms is told about a route. One whose form is a ui.FormOf, and that takes any words, needs none.
type formRow struct {
	// fill is alternating names and values.
	fill []string
	// change alters what the form is about, where a second tab cannot, and reports whether it could.
	change func(rig.Form) bool
	// query, if set, is in the address of each page on which the form is worth trying.
	query string
	// line puts words in the shape that the form's text must have.
	line func(words string) string
	// settled says that the form acts on nothing that could have changed unseen.
	settled bool
	// elsewhere says why the walk cannot send it.
	elsewhere string
}

// form declares a route whose form only adds, removes or switches something, with any answers that it needs.
func (w *world) form(route string, fill ...string) {
	w.forms[route] = formRow{fill: fill, settled: true}
}

// formAbout declares a route whose form must be refused once change has run.
func (w *world) formAbout(route string, change func(rig.Form) bool, fill ...string) {
	w.forms[route] = formRow{fill: fill, change: change}
}

// formNotWalked declares routes to which no page of this world has a form that can succeed.
func (w *world) formNotWalked(why string, routes ...string) {
	for _, route := range routes {
		w.forms[route] = formRow{elsewhere: why}
	}
}

// sighting is a page on which a viewer is offered a form.
type sighting struct {
	viewer *rig.Client
	page   string
}

// mostTries bounds the forms of one route that may be refused before the walk gives up.
const mostTries = 12

// destroys matches the routes that are walked last, as they take away what others need.
var destroys = regexp.MustCompile(`/(withdraw|cancel|delete|discard|remove|revoke|unlink|purge|end|lift|dismiss|step-down|erase|password)$`)

func TestEveryFormIsCarriedOutOnceAndOnWhatItShowed(t *testing.T) {
	w := newWorld(t, database.SQLite)
	w.seedForms()
	routes := slices.DeleteFunc(w.routes(http.MethodPost), func(r *echo.Route) bool { return usesToken(r.Path) })
	slices.SortStableFunc(routes, func(a, b *echo.Route) int { return cmp.Compare(lateness(a.Path), lateness(b.Path)) })
	sightings := w.findForms(routes)
	for _, route := range routes {
		row := w.forms[route.Path]
		delete(w.forms, route.Path)
		if row.elsewhere != "" {
			continue
		}
		if refusals := w.walkForm(route.Path, row, sightings[route.Path], routes); refusals != nil {
			t.Errorf("no form to %s went through; give it answers with w.form, or use w.formNotWalked: %q", route.Path, slices.Compact(refusals))
		}
	}
	assert.Empty(t, w.forms, "these are no routes")
}

func lateness(route string) int {
	late := slices.Index([]string{"/backends/:id", "/moderation/acts", "/descriptions/:id/withdraw", "/reports/:id/withdraw", "/me/step-down", "/me/erase"}, route) + 1
	if late == 0 && !destroys.MatchString(route) {
		return -1
	}
	return late
}

// routeOf prefers a route's fixed segment to another's parameter, as the router does.
func routeOf(action string, routes []*echo.Route) (found string) {
	path, _, _ := strings.Cut(strings.ReplaceAll(action, "#", "?"), "?")
	for _, route := range routes {
		fits := slices.EqualFunc(strings.Split(route.Path, "/"), strings.Split(path, "/"), func(a, b string) bool { return a == b || strings.HasPrefix(a, ":") })
		if fits && (found == "" || strings.Count(route.Path, ":") < strings.Count(found, ":")) {
			found = route.Path
		}
	}
	return found
}

func (w *world) findForms(posted []*echo.Route) map[string][]sighting {
	found := map[string][]sighting{}
	pages := slices.DeleteFunc(w.routes(http.MethodGet), func(r *echo.Route) bool { return usesToken(r.Path) || strings.Contains(r.Path, "export") })
	for _, viewer := range []*rig.Client{w.owner, w.moderator, w.member, w.ghost, w.practitioner, w.visitor} {
		for _, route := range pages {
			for _, address := range w.addresses(route) {
				for _, form := range viewer.Page(address).Forms() {
					if to, at := routeOf(form.Action, posted), (sighting{viewer, address}); !slices.Contains(found[to], at) {
						found[to] = append(found[to], at)
					}
				}
			}
		}
	}
	return found
}

// walkForm gives nil once a form has gone through, and otherwise why none did.
func (w *world) walkForm(route string, row formRow, sightings []sighting, routes []*echo.Route) []string {
	refusals := []string{}
	for _, at := range sightings {
		if !strings.Contains(at.page, row.query) {
			continue
		}
		draw := func() []rig.Form {
			return slices.DeleteFunc(at.viewer.Page(at.page).Forms(), func(f rig.Form) bool { return routeOf(f.Action, routes) != route })
		}
		for i, form := range draw() {
			if len(refusals) == mostTries {
				return refusals
			}
			refusal := w.sendStale(route, at.viewer, form, row)
			if fresh := draw(); refusal == "" && i < len(fresh) {
				if refusal = w.sendTwice(route, at.viewer, w.filled(fresh[i], row)); refusal == "" {
					return nil
				}
			}
			refusals = append(refusals, refusal)
		}
	}
	return refusals
}

// filled answers what is required or empty, and presses the first button unless one has no value.
func (w *world) filled(form rig.Form, row formRow) rig.Form {
	for _, c := range form.Controls {
		switch empty := strings.TrimSpace(form.Values.Get(c.Name)) == ""; {
		case c.Kind == "file":
			form.Files = [][]byte{mediatest.PNG(w.t, mediatest.Quadrants(8, 8))}
		case !empty:
		case c.Kind == "radio":
			form = form.With(c.Name, c.Value)
		case c.Kind == "password":
			form = form.With(c.Name, rig.Password)
		case c.Required && (c.Kind == "text" || c.Kind == "textarea"):
			form = form.With(c.Name, fresh())
		}
	}
	return form.With(row.fill...)
}

func fresh() string { return "words" + strings.ToLower(rand.Text()[:8]) }

func (w *world) census() map[string]int {
	w.Settle()
	counts := map[string]int{}
	for _, table := range models.Tables() {
		if !table.Transient {
			count, err := database.Count(w.DB.Read(w.t.Context()).Table(table.Name))
			require.NoError(w.t, err)
			counts[table.Name] = count
		}
	}
	return counts
}

var problem = regexp.MustCompile(`(?s)(?:error-summary.*?<li>|class="prose"><p>)(?:<a[^>]*>)?([^<]*)`)

func refusalIn(answer *rig.Response) string {
	return fmt.Sprint(answer.Status, append(problem.FindStringSubmatch(answer.Text), "", "")[1:2])
}

// sendTwice sends a form twice at once and then again, and gives the reason if it was refused.
func (w *world) sendTwice(route string, viewer *rig.Client, form rig.Form) string {
	before, answers := w.census(), make([]*rig.Response, 3)
	var both sync.WaitGroup
	for i := range 2 {
		browser := viewer.Unanswered()
		both.Go(func() { answers[i] = browser.Send(form) })
	}
	both.Wait()
	if min(answers[0].Status, answers[1].Status) >= http.StatusBadRequest {
		return refusalIn(answers[0])
	}
	after := w.census()
	answers[2] = viewer.Unanswered().Send(form)
	assert.Equal(w.t, after, w.census(), "%s did more when it was sent again", route)
	carriedOut := 0
	for _, answer := range answers {
		assert.Equal(w.t, []any{answers[0].Status, answers[0].Header["Location"]}, []any{answer.Status, answer.Header["Location"]}, route)
		if answer.Header.Get("Idempotent-Replayed") == "" {
			carriedOut++
		}
	}
	if carriedOut != 1 {
		assert.Equal(w.t, http.StatusOK, answers[0].Status, "%s was carried out %d times", route, carriedOut)
		assert.Equal(w.t, before, after, "%s was carried out %d times, and is no preview", route, carriedOut)
	}
	return ""
}

// sendStale changes what a form is about and then sends it, and gives the reason if that could not be tried.
func (w *world) sendStale(route string, viewer *rig.Client, form rig.Form, row formRow) string {
	var texts []string
	switch {
	case row.settled:
		return ""
	case row.change != nil:
		if !row.change(form) {
			return "what it is about could not be changed"
		}
	case form.Values.Get(ui.SeenField) == "":
		return "it has no stamp: draw it with ui.FormOf if it edits, publishes or judges"
	default:
		i := slices.IndexFunc(form.Controls, func(c rig.Control) bool { return c.Kind == "textarea" })
		if i < 0 {
			return "it has no text to change: use w.formAbout"
		}
		texts = []string{fresh(), fresh()}
		if row.line != nil {
			texts = lists.Map(texts, row.line)
		}
		if other := viewer.Send(w.filled(form, row).With(form.Controls[i].Name, texts[0])); other.Status >= http.StatusBadRequest {
			return refusalIn(other)
		}
		form = form.With(form.Controls[i].Name, texts[1])
	}
	before, answer := w.census(), viewer.Send(w.filled(form, row))
	assert.Equal(w.t, http.StatusConflict, answer.Status, "%s, sent after a change: %s", route, refusalIn(answer))
	assert.Equal(w.t, before, w.census(), "%s acted on what it had not shown", route)
	for _, text := range texts {
		assert.True(w.t, strings.Contains(answer.Text, text), "%s lost one of the two texts", route)
	}
	return ""
}
