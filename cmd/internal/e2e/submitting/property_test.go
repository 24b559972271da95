package submitting

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/web/ui"
)

var evidenceText = regexp.MustCompile(`evidence\d+`)

// sight is a report as someone has it before their eyes.
type sight struct {
	title, observation, audience string
	graphic                      bool
	evidence                     []string
}

// tab is an open form, with the evidence that its page shows.
type tab struct {
	rig.Form
	evidence []string
}

func tabOn(page *rig.Response, action string) tab {
	return tab{Form: page.Form(action), evidence: evidenceText.FindAllString(page.Text, -1)}
}

func (t tab) sight() sight {
	s := sight{title: t.Values.Get("title"), observation: t.Values.Get("observation"), audience: t.Values.Get("audience"), graphic: t.Values.Get("graphic") != ""}
	for i, key := range t.Values["pieces"] {
		if t.Values.Get("leave_out-"+key) == "" {
			s.evidence = append(s.evidence, t.evidence[i])
		}
	}
	return s
}

// author writes one report, first as a draft, in several tabs and through the API.
type author struct {
	*rig.Client
	t             *testing.T
	random        *rand.Rand
	draft, report string
	tabs          [3]tab
	sent          []tab
	confirmed     sight
	words         int
	outcomes      map[string]int
}

func (a *author) word(kind string) string { a.words++; return fmt.Sprint(kind, a.words) }

func (a *author) open() tab {
	if a.report == "" {
		return tabOn(a.Page(models.DraftPath(models.ID(a.draft))), "/reports/new")
	}
	return tabOn(a.Page(a.report+"/edit"), "/edit")
}

func (a *author) change(t *tab) {
	tick := []string{"", ui.Checked, ui.Checked}[a.random.IntN(3)]
	changes := [][]string{
		{"title", a.word("title")}, {"observation", a.word("observation")}, {"graphic", tick},
		{"audience", []string{"public", "public", "members"}[a.random.IntN(3)]},
	}
	for _, key := range t.Values["pieces"] {
		changes = append(changes, []string{"leave_out-" + key, tick})
	}
	t.Form = t.With(changes[a.random.IntN(len(changes))]...)
}

// autosave does what the page's script does.
func (a *author) autosave(t *tab) {
	form := t.Form
	form.Action = "/reports/drafts"
	if saved := a.Send(form); saved.Status == http.StatusOK && saved.Header.Get("Idempotent-Replayed") == "" {
		t.Form = t.With(ui.SeenField, saved.Header.Get("X-Stamp"))
		reopened := a.open().sight()
		require.Equal(a.t, t.sight(), reopened, "a draft reopens as it was kept")
		a.outcomes["kept"]++
	}
}

func (a *author) send(t tab) tab {
	a.sent = append(a.sent, t)
	switch answer := a.Send(t.Form); {
	case answer.Header.Get("Idempotent-Replayed") != "":
		a.outcomes["repeat"]++
	case answer.Status == http.StatusSeeOther:
		a.report, a.confirmed = led(answer), t.sight()
		a.outcomes["saved"]++
	case answer.Status == http.StatusConflict:
		a.outcomes["conflict"]++
		return tabOn(answer, t.Action)
	default:
		answer.Expect(http.StatusNotFound, "filed or discarded")
	}
	return t
}

func (a *author) editElsewhere() {
	texts := []string{a.word("evidence"), a.word("evidence")}
	fields := rig.JSON{"observation": a.word("observation"), "evidence": chats(texts[0], texts[1], texts[0])}
	if a.report == "" {
		fields["draft"], fields["title"], fields["system"], fields["audience"] = a.draft, a.word("title"), "Sample", "public"
		a.draft = a.Create("/drafts", fields)
		return
	}
	a.Patch(a.report, fields).Expect(http.StatusOK)
	a.confirmed.observation, a.confirmed.evidence = fmt.Sprint(fields["observation"]), slices.Concat(texts, texts[:1])
}

func (a *author) step() {
	t := &a.tabs[a.random.IntN(len(a.tabs))]
	switch n := a.random.IntN(12); {
	case n < 3:
		*t = a.open()
	case n == 3:
		a.editElsewhere()
	case n == 4 && len(a.sent) > 0:
		a.send(a.sent[a.random.IntN(len(a.sent))])
	case n < 10 && a.report == "":
		a.change(t)
		a.autosave(t)
	default:
		a.change(t)
		*t = a.send(*t)
	}
}

func TestOutsidersReadWhatTheAuthorLastSawAndConfirmed(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	visitor, outcomes := in.Visitor(), map[string]int{}
	for seed := range uint64(10) {
		a := &author{Client: in.Founder, t: t, random: rand.New(rand.NewPCG(seed, 1)), outcomes: outcomes}
		a.editElsewhere()
		a.tabs = [3]tab{a.open(), a.open(), a.open()}
		for step := range 40 {
			if a.step(); a.report == "" {
				continue
			}
			answer := visitor.Get(a.report)
			if a.confirmed.audience != "public" {
				answer.Expect(http.StatusNotFound)
				continue
			}
			read := rig.As[reports.Report](answer)
			seen := sight{read.Title, read.Observation, string(read.Audience), read.Graphic, evidenceText.FindAllString(answer.Text, -1)}
			require.Equal(t, a.confirmed, seen, "seed %d, step %d", seed, step)
		}
	}
	assert.False(t, slices.ContainsFunc([]string{"kept", "repeat", "saved", "conflict"}, func(o string) bool { return outcomes[o] < 5 }), outcomes)
}
