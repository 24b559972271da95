package privacy

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

// neverSealed is what only the world's owner is shown, and the lock leaves plain. docs/lock.md lists the same.
var neverSealed = map[string]string{
	"tokenname": "a setting", "passkeyname": "a setting", "address": "mail is sent to it", "muted": "a setting",
	"filtername": "a setting", "savedtag": "a setting", "endpoint": "webhooks are called with their owner away", "hookfilter": "the same",
	"firstrevision": "others could once read it, and its report is still shared",
}

// The owner has the lock from the start, so every kind of private content, a new one too, is written and read through it.
func TestTheLockHidesAllThatIsPrivateAndChangesNoAnswer(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		password := rig.JSON{"current_password": rig.Password}
		w := newWorld(t, dialect, func(w *world) {
			w.owner.Put("/me/password", rig.JSON{"password": rig.Password}).Expect(http.StatusNoContent)
			w.owner.Put("/me/lock", password).Expect(http.StatusOK, `"state":"on"`)
		})
		sealed := slices.DeleteFunc(slices.Sorted(maps.Keys(w.secrets)), func(text string) bool {
			name, marker := strings.CutPrefix(strings.TrimSuffix(text, "qz"), "zq")
			return !marker || !slices.Equal(w.secrets[text], []*rig.Client{w.owner}) || neverSealed[name] != ""
		})
		w.Advance(time.Minute)
		assert.Empty(t, w.Traces(sealed...))
		locked := w.ownersAnswers(true)
		for _, text := range sealed {
			assert.Contains(t, strings.Join(slices.Collect(maps.Values(locked)), ""), text, "its owner reads it")
		}

		w.owner.Call(http.MethodDelete, "/me/lock", password).Expect(http.StatusConflict, "has not ended")
		for _, waiting := range w.rows["imports"] {
			w.owner.Delete("/imports/" + waiting).Expect(http.StatusNoContent)
		}
		locked = w.ownersAnswers(false)
		w.owner.Call(http.MethodDelete, "/me/lock", password).Expect(http.StatusOK, `"state":"off"`)
		assert.Greater(t, len(w.Traces(sealed...)), len(sealed), "without the lock, they are there to be found")
		assert.Equal(t, locked, w.ownersAnswers(false))

		w.owner.Put("/me/lock", password).Expect(http.StatusOK, `"state":"on"`)
		assert.Empty(t, w.Traces(sealed...))
		assert.Equal(t, locked, w.ownersAnswers(false))
	})
}

// A search's order, and the export's keys for filing, follow how things are stored. A preview and a dossier are dated now.
var followsTheLock = regexp.MustCompile(`/me/lock|/me/export|/status|/me/examples|/search|/openapi|/preview|/dossier`)

// ownersAnswers reads every address of the API as the owner. In full, it also reads the pages, and the API as someone else.
func (w *world) ownersAnswers(full bool) map[string]string {
	answers := map[string]string{}
	for _, route := range w.routes(http.MethodGet) {
		if !full && (!strings.HasPrefix(route.Path, api.Prefix) || followsTheLock.MatchString(route.Path)) {
			continue
		}
		for _, address := range w.addresses(route) {
			answer := w.read(w.owner, address)
			answers[address] = answer.Unzipped()
			statuses := []int{answer.Status}
			if full && usesToken(address) {
				statuses = append(statuses, w.read(w.moderator, address).Status)
			}
			for _, status := range statuses {
				assert.True(w.t, status != http.StatusLocked && status < http.StatusInternalServerError, "%s answered %d", address, status)
			}
		}
	}
	return answers
}
