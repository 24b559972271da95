package privacy

import (
	"slices"
	"testing"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

// world is one instance with every kind of viewer, and content of every audience.
type world struct {
	*rig.Instance
	spine
	t *testing.T

	visitor, practitioner *rig.Client
	// owner has something of every private kind. ghost writes only anonymously.
	member, owner, ghost, moderator *rig.Client

	// secrets maps text to the only viewers who may ever be shown it.
	secrets map[string][]*rig.Client
	// unexported and lasting say why a secret is in no export, and why it outlives everyone's erasure.
	unexported, lasting map[string]string
	// anonymous is the text of what ghost wrote.
	anonymous []string
	// rows maps the segment before a route's parameter to the values to try for it.
	rows map[string][]string
	// queries maps a route, without the API's prefix, to query strings to try on it.
	queries map[string][]string
	// forms maps a route to what the walk of forms needs to know of it.
	forms map[string]formRow
	// calls is what was sent to the API to make the world.
	calls []rig.Call
}

func newWorld(t *testing.T, dialect database.Dialect, first ...func(*world)) *world {
	w := &world{
		t: t, secrets: map[string][]*rig.Client{}, unexported: map[string]string{}, lasting: map[string]string{},
		rows: map[string][]string{}, queries: map[string][]string{}, forms: map[string]formRow{},
	}
	w.Instance = rig.Start(t, dialect, append(w.options(), rig.WithCharter(`{"content": {"review_interval": "168h"}}`))...)
	w.Overhear = func(call rig.Call) { w.calls = append(w.calls, call) }
	w.visitor, w.practitioner, w.moderator = w.Visitor(), w.Practitioner("guest"), w.Founder
	w.member, w.owner, w.ghost = w.Member("plainmember"), w.Member("ownerhandle"), w.Member("ghosthandle")
	for _, prepare := range first {
		prepare(w)
	}
	for _, seed := range []func(){
		w.seedPast, w.seedSpine, w.seedCommunity, w.seedReporting, w.seedSheets, w.seedDescribing, w.seedWorkbench, w.seedConversing,
		w.seedStudying, w.seedPublishing, w.seedDeciding, w.seedModerating, w.seedFederating, w.seedOperating,
	} {
		seed()
	}
	w.Settle()
	w.Overhear = nil
	return w
}

func (w *world) members() []*rig.Client {
	return []*rig.Client{w.moderator, w.member, w.owner, w.ghost}
}

func (w *world) viewers() []*rig.Client {
	return append([]*rig.Client{w.visitor, w.practitioner}, w.members()...)
}

// secret makes text that only the given viewers may see, and that at least one of them must.
// It is one lower-case word, so that no escaping, slug or search index changes it.
func (w *world) secret(name string, viewers ...*rig.Client) string {
	text := "zq" + name + "qz"
	w.secrets[text] = viewers
	return text
}

// private makes text that only owner may see.
func (w *world) private(name string) string { return w.secret(name, w.owner) }

// forMembers makes text that only members may see.
func (w *world) forMembers(name string) string { return w.secret(name, w.members()...) }

// gone makes text that was withdrawn or redacted, and that nobody may see.
func (w *world) gone(name string) string { return w.secret(name) }

// withheld marks a secret that is rightly in nobody's export.
func (w *world) withheld(text, why string) string {
	w.unexported[text] = why
	return text
}

// stays marks a secret that rightly outlives its author's erasure.
func (w *world) stays(text, why string) string {
	w.lasting[text] = why
	return text
}

// foreign marks a secret that came from another server.
func (w *world) foreign(text string) string {
	const why = "no member wrote it"
	return w.withheld(w.stays(text, why), why)
}

// byGhost marks text as anonymous: an answer that holds it must not hold ghost's handle or id.
func (w *world) byGhost(text string) string {
	w.anonymous = append(w.anonymous, text)
	return text
}

// row gives values for the parameter that follows a segment: row("reports", id) covers /reports/:id, wherever it occurs.
func (w *world) row(segment string, values ...string) {
	w.rows[segment] = slices.Concat(w.rows[segment], values)
}

// query adds query strings to try on a route, in the pages and in the API.
func (w *world) query(route string, queries ...string) {
	w.queries[route] = slices.Concat(w.queries[route], queries)
}
