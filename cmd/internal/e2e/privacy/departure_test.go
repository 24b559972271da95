package privacy

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
)

// The world's people must have a row in every table that is exported, so a new kind of content is exported and erased here too.
func TestEverythingAMemberWroteIsExportedAndThenErased(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		w := newWorld(t, dialect)
		// Those whose content others hang theirs on leave last, so that no cascade does another's erasure for it.
		people := []*rig.Client{w.ghost, w.moderator, w.practitioner, w.owner, w.member}
		exports := lists.Map(people, func(c *rig.Client) string {
			return strings.ToLower(c.Get("/me/export").Expect(http.StatusOK).Unzipped())
		})
		w.expectExported(strings.Join(exports, "\n"), exports[slices.Index(people, w.owner)])

		for i, person := range people {
			person.Delete("/me?confirm=" + person.Handle).Expect(http.StatusNoContent)
			w.Advance(time.Minute)
			staying := strings.Join(exports[i+1:], "\n")
			theirs := slices.DeleteFunc(w.erasable(), func(text string) bool {
				return !strings.Contains(exports[i], text) || strings.Contains(staying, text)
			})
			assert.NotEmpty(t, theirs, person.Handle)
			assert.Empty(t, w.Traces(theirs...), "after %s left", person.Handle)
		}
		assert.Empty(t, w.Traces(append(w.erasable(), w.member.Handle, w.owner.Handle, w.ghost.Handle)...))
		for text, why := range w.lasting {
			assert.NotEmpty(t, w.Traces(text), "%s should stay: %s", text, why)
		}
	})
}

func (w *world) expectExported(all, owners string) {
	for _, table := range models.Tables() {
		assert.Equal(w.t, table.Export, strings.Contains(all, "\n"+cmp.Or(table.ExportAs, table.Name)+".json\n"), "whether someone in the world exports a row of %s", table.Name)
	}
	for text, viewers := range w.secrets {
		switch why, withheld := w.unexported[text]; {
		case withheld:
			assert.False(w.t, strings.Contains(all, text), "an export has %s, though %s", text, why)
		case slices.Equal(viewers, []*rig.Client{w.owner}):
			assert.True(w.t, strings.Contains(owners, text), "the owner's export lacks %s", text)
		case len(viewers) > 0:
			assert.True(w.t, strings.Contains(all, text), "no export has %s", text)
		}
	}
}

func (w *world) erasable() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.secrets)), func(text string) bool { return w.lasting[text] != "" })
}
