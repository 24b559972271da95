package privacy

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

var marker = regexp.MustCompile(`zq[a-z0-9]+?qz`)

// The world's owner and ghost have written every kind of content between them, so what a new feature seeds is exported and erased here too.
func TestEverythingAMemberWroteIsExportedAndThenErased(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		w := newWorld(t, dialect)
		export := func(member *rig.Client) string {
			return strings.ToLower(member.Get("/me/export").Expect(http.StatusOK).Unzipped())
		}
		owners := export(w.owner)
		for text, viewers := range w.secrets {
			if slices.Equal(viewers, []*rig.Client{w.owner}) {
				assert.True(t, strings.Contains(owners, text), "the export lacks %s", text)
			}
		}
		theirs := marker.FindAllString(owners+export(w.ghost), -1)
		slices.Sort(theirs)
		theirs = slices.Compact(theirs)
		assert.Greater(t, len(theirs), 20)

		for _, member := range []*rig.Client{w.owner, w.ghost} {
			member.Delete("/me?confirm=" + member.Handle).Expect(http.StatusNoContent)
			theirs = append(theirs, member.Handle)
		}
		w.Advance(time.Minute)
		communitys := w.communitysDescriptions()
		theirs = slices.DeleteFunc(theirs, func(text string) bool { return strings.Contains(communitys, text) })
		assert.Empty(t, w.Traces(theirs...))
	})
}

// communitysDescriptions is the text of the descriptions that have been accepted, published or adopted, and so outlive their authors.
func (w *world) communitysDescriptions() string {
	var text strings.Builder
	for _, description := range rig.Every[struct{ Title, Text, Instead string }](w.member, "/descriptions") {
		text.WriteString(description.Title + description.Text + description.Instead)
	}
	return text.String()
}
