package privacy

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

// slot stands for an id in a call that is to be made with several.
const slot = "IDGOESHERE"

// Wherever a call can name something, another member's private thing must be answered as a thing that does not exist, and be left as it was.
func TestWhatIsPrivateIsAnsweredAsWhatDoesNotExist(t *testing.T) {
	t.Parallel()
	w := newWorld(t, database.SQLite)
	private := w.privateIDs()
	before := w.owner.Get("/me/export").Unzipped()
	described := rig.As[document](w.visitor.Get("/openapi.json"))

	for _, route := range w.operations(http.MethodGet, http.MethodPut, http.MethodPatch, http.MethodPost, http.MethodDelete) {
		good := w.goodCall(route)
		for name, id := range private {
			// That a webhook exists is no secret from moderators, who can end it.
			if strings.Contains(route.Path, "/"+name+"/:") && !strings.Contains(route.Path, "/peers/webhooks/") {
				inPath := good
				inPath.Path = parameter.ReplaceAllString(strings.TrimPrefix(route.Path, api.Prefix), slot)
				w.expectAlike(inPath, id)
			}
		}
	}
	assert.Equal(t, before, w.owner.Get("/me/export").Unzipped())
	for _, route := range w.operations(http.MethodGet, http.MethodPut, http.MethodPatch, http.MethodPost) {
		good := w.goodCall(route)
		for _, name := range slices.Sorted(maps.Keys(private)) {
			naming := func(input string, _ any) []any {
				if input == name || input+"s" == name || slices.Contains(otherNames[name], input) {
					return []any{slot}
				}
				return nil
			}
			for _, call := range described.variations(route, good, naming) {
				w.expectAlike(call, private[name])
			}
		}
	}
}

// otherNames are the inputs that can hold an id and are not named for its kind.
var otherNames = map[string][]string{
	"reports":  {"retry_of", "target", "id", "subject", "after"},
	"comments": {"parent", "target", "after"},
	"media":    {"image", "images", "remove"},
}

// privateIDs has one thing of each kind that is the owner's alone, by the segment that comes before its id in a route.
func (w *world) privateIDs() map[string]string {
	ids := map[string]string{"media": w.owner.Upload(mediatest.PhonePhoto(w.t, 1))}
	for _, segment := range []string{
		"reports", "drafts", "follow-ups", "comments", "conversations", "turns", "flags", "imports", "runs", "outputs",
		"webhooks", "filters", "logins", "invitations",
	} {
		ids[segment] = w.rows[segment][0]
	}
	require.Equal(w.t, w.privateReport, ids["reports"])
	return ids
}

// expectAlike asks with an unknown id before and after, since a call that succeeds may be answered differently for that alone.
func (w *world) expectAlike(call rig.Call, id string) {
	body, err := json.Marshal(call.Body)
	require.NoError(w.t, err)
	for _, asker := range []*rig.Client{w.member, w.moderator} {
		ask := func(id string) string {
			answer := asker.Call(call.Method, strings.ReplaceAll(call.Path, slot, id), []byte(strings.ReplaceAll(string(body), slot, id)))
			return strings.ReplaceAll(http.StatusText(answer.Status)+" "+answer.Text, id, slot)
		}
		first, actual, last := ask(string(models.NewID())), ask(id), ask(string(models.NewID()))
		if first == last {
			assert.Equal(w.t, first, actual, "%s %s %s, as %s", call.Method, call.Path, body, asker.Handle)
		}
	}
}
