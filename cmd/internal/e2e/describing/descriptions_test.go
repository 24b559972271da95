package describing

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestAWithdrawnDescriptionsPageKeepsItsDissent(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea := in.Founder, in.Member("bea")
	id := bea.Describe(rig.JSON{})
	ada.Create(at(id)+"/dissents", rig.JSON{"text": "Not so."})
	bea.Delete(at(id)).Expect(http.StatusNoContent)
	ada.Page(at(id)).Expect(http.StatusOK, "A withdrawn description", "Not so.")
}

func TestAnAuthorEditsAndLinksOnThePages(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea := in.Founder, in.Member("bea")
	shared := bea.Report(nil)
	id := bea.Describe(rig.JSON{"reports": []string{shared, bea.Report(rig.JSON{"audience": "private", "harm_tags": []string{"secret"}})}})
	in.Member("cai").Page(at(id) + "/edit").Expect(http.StatusForbidden)
	assert.NotContains(t, bea.Page(at(id)+"/edit").Expect(http.StatusOK).Text, "secret", "saving the form would show it to members")

	bea.Submit(at(id), at(id)+"/reports/"+shared+"/unlink", url.Values{}).Expect(http.StatusSeeOther)
	assert.Empty(t, read(ada, id).Reports)
	bea.Submit(at(id), at(id)+"/reports", url.Values{"report": {shared}}).Expect(http.StatusSeeOther)
	assert.Len(t, read(ada, id).Reports, 1)
}
