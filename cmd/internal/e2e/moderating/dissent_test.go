package moderating

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestDissentStaysWhenItsDescriptionIsTakenOutOfView(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada, author, dissenter, reader := in.Founder, in.Member("author"), in.Member("dissenter"), in.Member("reader")
		for _, kind := range []models.ActKind{models.ActHide, models.ActQuarantine} {
			description := author.Describe(rig.JSON{"title": "Secret title", "text": "Secret words", "harm_tags": []string{"secret tag"}})
			path := "/descriptions/" + description
			dissent := "/dissents/" + dissenter.Create(path+"/dissents", rig.JSON{"text": "It helped me."})
			act(ada, kind, models.TargetDescription, description)

			for _, member := range []*rig.Client{dissenter, reader, ada} {
				for _, answer := range []*rig.Response{member.Get(path + "/dissents"), member.Get(dissent), member.Page(path), member.Page(dissent)} {
					assert.NotRegexp(t, "[Ss]ecret (title|words|tag)|>author<", answer.Expect(http.StatusOK, "It helped me.").Text)
				}
				member.Get(path).Expect(http.StatusNotFound)
				member.Page(path + "/versions").Expect(http.StatusNotFound)
				member.Page(path + "/differently").Expect(http.StatusNotFound)
			}
			in.Visitor().Get(path + "/dissents").Expect(http.StatusNotFound)
			dissenter.Patch(dissent, rig.JSON{"text": "It helped me once."}).Expect(http.StatusOK)
		}
		undisputed := author.Describe(nil)
		act(ada, models.ActHide, models.TargetDescription, undisputed)
		reader.Page("/descriptions/" + undisputed).Expect(http.StatusNotFound)
	})
}
