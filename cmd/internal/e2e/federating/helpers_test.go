package federating

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/replies"
	"auditorium/federation/subscriptions"
	"auditorium/governance/findings"
	"auditorium/governance/moderation"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

const showReplies = `{"federation": {"hold_replies": false}}`

// published is a finding of an instance whose founder is its only voter.
type published struct{ description, finding, post string }

func publish(in *rig.Instance, fields rig.JSON) published {
	description := in.Founder.Describe(fields)
	finding := rig.Publish(description, in.Founder)
	return published{description, finding, fediverse.PostOf(in, finding)}
}

func withdraw(in *rig.Instance, finding string) {
	rig.Pass(rig.JSON{"kind": "withdraw_finding", "finding": finding}, in.Founder)
}

// scene is an instance with one finding, and a stranger on another server.
type scene struct {
	*rig.Instance
	published
	stranger *fediverse.Account
}

func newScene(t *testing.T, dialect database.Dialect, options ...rig.Option) scene {
	in := rig.Start(t, dialect, options...)
	return scene{in, publish(in, rig.JSON{}), fediverse.Start(t).Account("stranger")}
}

func (s scene) followers() []subscriptions.Follower {
	return rig.Items[subscriptions.Follower](s.Founder.Get("/followers"))
}

// replies is the text of the outside replies that a visitor sees.
func (s scene) replies() []string {
	shown := rig.Items[replies.Reply](s.Visitor().Get("/findings/" + s.finding + "/replies"))
	return lists.Map(shown, func(r replies.Reply) string { return r.Text })
}

func (s scene) review(state replies.State) []replies.Reply {
	return rig.Items[replies.Reply](s.Founder.Get("/replies?state=" + string(state)))
}

func (s scene) complaints() []moderation.Complaint {
	return rig.Items[moderation.Complaint](s.Founder.Get("/complaints"))
}

// shown is the finding as a visitor sees it.
func (s scene) shown() findings.Finding {
	return rig.As[findings.Finding](s.Visitor().Get("/findings/" + s.finding))
}

func publisherOf(in *rig.Instance) string { return in.Fediverse.Local.IRI(models.PublisherActor) }

func expectOnLedger(t *testing.T, in *rig.Instance, kinds ...models.EntryKind) {
	t.Helper()
	entries, err := database.Column[models.EntryKind](in.DB.Read(t.Context()).Model(&models.LedgerEntry{}), "kind")
	require.NoError(t, err)
	assert.Subset(t, entries, kinds)
}

func received(in *rig.Instance) []findings.Finding {
	return rig.Items[findings.Finding](in.Visitor().Get("/findings?origin=received&limit=100"))
}

func awaitReceived(t *testing.T, in *rig.Instance, count int) []findings.Finding {
	t.Helper()
	rig.Eventually(t, "the findings to arrive", func() bool { return len(received(in)) == count })
	return received(in)
}

// shapes names each activity by the types that it nests, such as "Announce Create Note".
func shapes(activities []rig.JSON) []string {
	return lists.Map(activities, func(activity rig.JSON) string {
		var types []string
		for ; activity != nil; activity, _ = activity["object"].(rig.JSON) {
			types = append(types, activity["type"].(string))
		}
		return strings.Join(types, " ")
	})
}

// at walks down through nested objects.
func at(document rig.JSON, names ...string) rig.JSON {
	for _, name := range names {
		document, _ = document[name].(rig.JSON)
	}
	return document
}

func fetch(in *rig.Instance, address any) rig.JSON {
	return rig.As[rig.JSON](fediverse.Fetch(in, address.(string)))
}
