package describing

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/stances"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/dissent"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestDissentStaysWhateverHappensToTheDescription(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		people := gather(t, in, 3)
		ada, bea, cai := people[0], people[1], people[2]
		id := ada.Describe(rig.JSON{})
		rig.Pass(rig.JSON{"kind": "accept_description", "description": id}, people...)
		objection := bea.Create(at(id)+"/dissents", rig.JSON{"text": "The guess helped me."})
		path := "/dissents/" + objection
		get := func(c *rig.Client) dissent.Dissent { return rig.As[dissent.Dissent](c.Get(path)) }
		assert.Equal(t, 1, told(ada, models.NoticeDissent))

		cai.Create(at(id)+"/dissents", rig.JSON{"text": "How so?", "parent": objection})
		bea.Create(at(id)+"/dissents", rig.JSON{"text": "It knew my food.", "parent": objection})
		for member, want := range map[*rig.Client]int{ada: 0, bea: 1, cai: 1} {
			assert.Equal(t, want, told(member, models.NoticeDissentReply), "%s hears of others' replies in a thread they wrote in", member.Handle)
		}

		cai.Put(path+"/share", nil).Expect(http.StatusNoContent)
		cai.Put(path+"/share", nil).Expect(http.StatusNoContent)
		bea.Put(path+"/share", nil).Expect(http.StatusConflict)
		assert.Equal(t, 1, get(ada).Shares)
		assert.True(t, get(cai).Shared)
		assert.False(t, get(ada).Shared)
		cai.Delete(path + "/share").Expect(http.StatusNoContent)
		assert.Zero(t, get(ada).Shares)

		ada.Delete(path).Expect(http.StatusForbidden)
		ada.Patch(path, rig.JSON{"text": "I agree after all."}).Expect(http.StatusForbidden)
		ada.Patch(at(id), rig.JSON{"text": "It infers a diet, and argues."}).Expect(http.StatusOK)
		assert.False(t, get(ada).CarriedForward, "the accepted version is still in force")
		rig.Pass(rig.JSON{"kind": "accept_description", "description": id}, people...)
		ada.Page(at(id)).Expect(http.StatusOK, "and argues", "The guess helped me.", "Carried forward from version 1")
		rig.Pass(rig.JSON{"kind": "retire_description", "description": id}, people...)
		ada.Page(at(id)).Expect(http.StatusOK, "later retired it", "The guess helped me.")

		ada.Create("/moderation/acts", rig.JSON{"kind": "hide", "target_kind": "dissent", "target": objection, "reason": "Conduct."})
		assert.NotContains(t, cai.Page(at(id)).Expect(http.StatusOK, "A moderator hid this", "How so?").Text, "The guess helped me.")
		bea.Patch(path, rig.JSON{"text": "Other words."}).Expect(http.StatusConflict)
		bea.Delete(path).Expect(http.StatusNoContent)
		cai.Page(at(id)).Expect(http.StatusOK, "Its author deleted this", "How so?")
	})
}

func TestADissentBecomesAVariantOrAVoteInOneStep(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	people := gather(t, in, 3)
	ada, bea, cai := people[0], people[1], people[2]
	id := ada.Describe(rig.JSON{})
	finding := rig.Publish(id, people...)
	nameless := "/dissents/" + bea.Create(at(id)+"/dissents", rig.JSON{"text": "Guess, but say so.", "anonymous": true})
	signed := "/dissents/" + cai.Create(at(id)+"/dissents", rig.JSON{"text": "The default is the harm."})

	const ticked = `checked[^>]* name="anonymous"`
	assert.Regexp(t, ticked, bea.Page(at(id)).Text, "a reply in one's own anonymous thread starts anonymous")
	assert.NotRegexp(t, ticked, cai.Page(at(id)).Text)
	cai.Post(nameless+"/variant", nil).Expect(http.StatusForbidden)
	bea.Create(nameless+"/variant", nil)
	variant := rig.Items[stances.Variant](ada.Get(at(id) + "/variants"))[0]
	assert.Equal(t, "Guess, but say so.", variant.Wording)
	assert.Equal(t, models.Byline{Anonymous: true}, variant.Byline)
	bea.Put(at(id)+"/stance", rig.JSON{"stance": "modify", "wording": "Signed now.", "offer": true}).Expect(http.StatusUnprocessableEntity, "read your wording as anonymous")
	other := at(ada.Describe(nil)) + "/stance"
	cai.Put(other, rig.JSON{"stance": "modify", "wording": "Signed.", "offer": true}).Expect(http.StatusOK)
	cai.Put(other, rig.JSON{"stance": "modify", "wording": "Not.", "offer": true, "anonymous": true}).Expect(http.StatusUnprocessableEntity, "seen your name")

	ada.Put(at(id)+"/stance", rig.JSON{"stance": "modify", "variant": variant.ID}).Expect(http.StatusOK)
	bea.Delete("/variants/" + string(variant.ID)).Expect(http.StatusNoContent)
	assert.Equal(t, "Guess, but say so.", rig.As[stances.Stance](ada.Get(at(id)+"/stance")).Wording, "an adopter keeps their copy")

	challenge := func(c *rig.Client, path string, body rig.JSON) proposals.Proposal {
		return rig.As[proposals.Proposal](c.Post(path+"/proposal", body).Expect(http.StatusCreated))
	}
	assert.Equal(t, models.ID(id), challenge(ada, nameless, rig.JSON{"kind": "retire_description"}).Subject)
	assert.Equal(t, models.ID(finding), challenge(cai, signed, rig.JSON{"kind": "withdraw_finding"}).Subject)
	bea.Post(nameless+"/proposal", rig.JSON{"kind": "accept_description", "title": "Mine"}).Expect(http.StatusForbidden, "that you have signed")
	cai.Post(signed+"/proposal", rig.JSON{"kind": "amend_charter"}).Expect(http.StatusUnprocessableEntity)
	rival := challenge(cai, signed, rig.JSON{"kind": "accept_description", "title": "Defaults"})
	require.Equal(t, "The default is the harm.", read(ada, string(rival.Subject)).Text)
}
