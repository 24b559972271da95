package describing

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestAVoteAndThePagesOutliveTheVersionsThatWereTakenBack(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect, rig.WithCharter(`{"permissions": {"edit_description": {"conditions": []}}}`))
		people := gather(t, in, 3)
		ada, author, editor := people[0], people[1], people[2]
		id := author.Describe(rig.JSON{"text": "zqfirstdraftqz"})
		edit := func(c *rig.Client, text string) { c.Patch(at(id), rig.JSON{"text": text}).Expect(http.StatusOK) }
		edit(author, "Accepted words.")
		rig.Pass(rig.JSON{"kind": "accept_description", "description": id}, people...)
		edit(editor, "zqeditorsqz")
		edit(author, "zqpendingqz")
		ada.Create(at(id)+"/dissents", rig.JSON{"text": "The fourth is worse.", "version": 4})
		vote := ada.Create("/proposals", rig.JSON{"kind": "accept_description", "description": id, "publish": true})

		author.Delete(at(id)).Expect(http.StatusNoContent)
		assert.Contains(t, editor.Get("/me/export").Unzipped(), "zqeditorsqz")
		editor.Delete("/me?confirm=" + editor.Handle).Expect(http.StatusNoContent)
		in.Advance(time.Minute)
		assert.Empty(t, in.Traces("zqfirstdraftqz", "zqeditorsqz", "zqpendingqz"))
		ada.Page(at(id)).Expect(http.StatusOK, "Accepted words.", "The fourth is worse.")
		ada.Page("/proposals/" + vote).Expect(http.StatusOK)
		ada.Vote(vote, models.ChoiceYes)
		author.Vote(vote, models.ChoiceYes)
		assert.Equal(t, models.ProposalStale, ada.Proposal(vote).State)

		edit(ada, "Later words.")
		ada.Page(at(id) + "/versions").Expect(http.StatusOK)
	})
}

func TestAcceptingAMinoritysFindingIsNoWayToBeRidOfIt(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	people := gather(t, in, 3)
	id := people[1].Describe(rig.JSON{})
	giveNotice(id, people[1], people[2])
	in.Advance(week)
	rig.Pass(rig.JSON{"kind": "accept_description", "description": id, "publish": true}, people...)
	rig.Pass(rig.JSON{"kind": "withdraw_finding", "finding": read(people[0], id).Finding}, people...)
	in.Advance(2 * week)
	in.Visitor().Get("/findings").Expect(http.StatusOK, `"kind":"withdraw_finding"`)
}
