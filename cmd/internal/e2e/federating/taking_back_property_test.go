package federating

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/subscriptions"
	"auditorium/internal/database"
	"auditorium/models"
)

// Three instances and two servers that keep edit history go through random events in bad weather. AUDITORIUM_TEST_SEEDS runs more.
func TestNoWithdrawnWordIsShownOnceAllIsQuiet(t *testing.T) {
	t.Parallel()
	seeds, _ := strconv.Atoi(os.Getenv("AUDITORIUM_TEST_SEEDS"))
	for seed := range max(seeds, 2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			dialect := database.SQLite
			if seed == 1 {
				dialect = database.Postgres
			}
			w := newWorld(t, dialect, uint64(seed))
			w.publish()
			events := []func(){w.publish, w.dissent, w.dissent, w.takeBack, w.takeBack, w.takeBack, w.erase, w.toggleBlock, w.toggleBlock, w.toggleHiding, w.openByAddress}
			for range 40 {
				events[w.random.IntN(len(events))]()
				w.pass(time.Minute)
			}

			w.weather.setCalm(true)
			for range 5 {
				w.pass(subscriptions.CheckEvery)
			}
			w.expectNoneWithdrawn("with the blocks in force", w.origin, w.readers[0], w.readers[1])
			for name, shown := range map[string]string{"the follower": w.follower.shows(), "the passer-by": w.passerBy.shows()} {
				assert.Subset(t, w.standing(), word.FindAllString(shown, -1), name)
			}
			for pair := range w.blocks {
				w.lift(pair)
			}
			w.pass(subscriptions.CheckEvery)
			for _, reader := range w.readers {
				assert.ElementsMatch(t, w.standing(), wordsAt(reader), "all that stands is shown again")
			}
			require.NotEmpty(t, w.takenBack, "the run took nothing back")
			for _, taken := range w.takenBack {
				assert.NotContains(t, w.standing(), taken)
			}
		})
	}
}

var word = regexp.MustCompile(`zq\d+qz`)

// world has an origin, two Auditoriums that subscribe to it, a follower, and a server that only opens posts by their address.
type world struct {
	t                  *testing.T
	random             *rand.Rand
	weather            *weather
	origin             *rig.Instance
	readers            [2]*rig.Instance
	follower, passerBy *archivist

	// author is the one member beside the founder, and contributions what they have yet to take back.
	author        *rig.Client
	contributions []contribution
	findings      []published
	hidden        map[string]models.ID
	blocks        map[block]string
	coined        int
	takenBack     []string
}

type contribution struct {
	words    []string
	takeBack func()
}

type block struct {
	by     *rig.Instance
	server string
}

func newWorld(t *testing.T, dialect database.Dialect, seed uint64) *world {
	w := &world{
		t: t, random: rand.New(rand.NewPCG(seed, 1)), weather: &weather{t: t, random: rand.New(rand.NewPCG(seed, 2)), calm: true, blocks: true},
		hidden: map[string]models.ID{}, blocks: map[block]string{},
	}
	w.origin, w.readers = w.weather.start(dialect, "A"), [2]*rig.Instance{w.weather.start(dialect, "B"), w.weather.start(dialect, "C")}
	w.follower, w.passerBy = newArchivist(t, "127.0.0.8"), newArchivist(t, "127.0.0.9")
	for _, peer := range []*archivist{w.follower, w.passerBy} {
		peer.Handle("/inbox", w.weather.over(peer))
	}
	for _, reader := range w.readers {
		reader.Subscribe(w.origin)
	}
	w.follower.Follow(w.origin)
	w.author = w.origin.Member(w.coin())
	w.weather.setCalm(false)
	return w
}

func (w *world) coin() string { w.coined++; return fmt.Sprint("zq", w.coined, "qz") }

func pick[T any](w *world, among []T) T { return among[w.random.IntN(len(among))] }

func (w *world) pass(d time.Duration) {
	for _, in := range []*rig.Instance{w.origin, w.readers[0], w.readers[1]} {
		in.Advance(d)
	}
	for _, deliver := range w.weather.take(&w.weather.delayed) {
		deliver()
	}
	settle(w.origin, w.readers[0], w.readers[1])
}

func (w *world) publish() {
	var reports []string
	for range 2 {
		title, system, tag, author := w.coin(), w.coin(), w.coin(), w.author
		report := author.Report(rig.JSON{"title": title, "system": system, "harm_tags": []string{tag}, "audience": "public", "shareable": true, "credit": true})
		reports, w.contributions = append(reports, report), append(w.contributions, contribution{[]string{title, system, tag}, pick(w, []func(){
			func() { author.Patch("/reports/"+report, rig.JSON{"shareable": false}).Expect(http.StatusOK) },
			func() { author.Delete("/reports/" + report).Expect(http.StatusNoContent) },
		})})
	}
	description := w.origin.Founder.Describe(rig.JSON{"title": "Finding " + w.coin(), "reports": reports})
	w.findings = append(w.findings, published{description: description, finding: rig.Publish(description, w.origin.Founder, w.author)})
	w.dissent()
}

func (w *world) dissent() {
	text, author := w.coin(), w.author
	id := author.Create("/descriptions/"+pick(w, w.findings).description+"/dissents", rig.JSON{"text": text, "shareable": true})
	w.contributions = append(w.contributions, contribution{[]string{text}, pick(w, []func(){
		func() { author.Patch("/dissents/"+id, rig.JSON{"shareable": false}).Expect(http.StatusOK) },
		func() { author.Patch("/dissents/"+id, rig.JSON{"text": w.coin()}).Expect(http.StatusOK) },
		func() { author.Delete("/dissents/" + id).Expect(http.StatusNoContent) },
	})})
}

func (w *world) takeBack() {
	if len(w.contributions) > 0 {
		i := w.random.IntN(len(w.contributions))
		w.contributions[i].takeBack()
		w.takenBack, w.contributions = append(w.takenBack, w.contributions[i].words...), slices.Delete(w.contributions, i, i+1)
	}
}

func (w *world) erase() {
	handle := w.author.Actor().Handle
	w.author.Delete("/me?confirm=" + handle).Expect(http.StatusNoContent)
	for _, c := range w.contributions {
		w.takenBack = append(w.takenBack, c.words...)
	}
	w.takenBack, w.contributions, w.author = append(w.takenBack, handle), nil, w.origin.Member(w.coin())
}

func (w *world) toggleHiding() {
	finding := pick(w, w.findings).finding
	if act, hidden := w.hidden[finding]; hidden {
		w.origin.Founder.Post(models.ActPath(act)+"/lift", nil).Expect(http.StatusOK)
		delete(w.hidden, finding)
	} else {
		w.hidden[finding] = moderate(w.origin, models.ActHide, models.TargetFinding, models.ID(finding))
	}
}

func (w *world) toggleBlock() {
	pair := pick(w, []block{{w.origin, string(w.readers[0].Site)}, {w.origin, w.follower.URL}, {w.origin, w.passerBy.URL}, {w.readers[1], string(w.origin.Site)}})
	if _, blocked := w.blocks[pair]; blocked {
		w.lift(pair)
	} else {
		w.blocks[pair] = pair.by.Founder.Create("/peer-rules", rig.JSON{"domain": pair.server})
	}
}

func (w *world) lift(pair block) {
	pair.by.Founder.Delete("/peer-rules/" + w.blocks[pair]).Expect(http.StatusNoContent)
	delete(w.blocks, pair)
	w.expectNoneWithdrawn("as a block is lifted", pair.by)
	pair.by.Settle()
	w.expectNoneWithdrawn("just after a block is lifted", pair.by)
}

func (w *world) openByAddress() {
	if finding := pick(w, w.findings).finding; w.hidden[finding] == "" {
		w.passerBy.open(fediverse.PostOf(w.origin, finding))
	}
}

func wordsAt(in *rig.Instance) []string {
	shown := in.Visitor().Get("/findings?limit=100").Expect(http.StatusOK).Text + in.Visitor().Page(models.AtomPath).Text
	return slices.Compact(slices.Sorted(slices.Values(word.FindAllString(strings.ToLower(shown), -1))))
}

func (w *world) standing() []string { return wordsAt(w.origin) }

func (w *world) expectNoneWithdrawn(when string, instances ...*rig.Instance) {
	w.t.Helper()
	for _, in := range instances {
		assert.Subset(w.t, w.standing(), wordsAt(in), "%s, %s", in.Site, when)
	}
}
