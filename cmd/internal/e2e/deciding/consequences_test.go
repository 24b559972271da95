package deciding

import (
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/stances"
	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/standing"
)

// backed is a description that the two after the founder back.
func (c community) backed(fields rig.JSON) (path string) {
	path = "/descriptions/" + c.Founder.Describe(fields)
	for _, backer := range c.people[1:3] {
		backer.Put(path+"/stance", rig.JSON{"stance": "adopt", "backing": true}).Expect(http.StatusOK)
	}
	return path
}

func (c community) confirm(path string) {
	for _, backer := range c.people[1:3] {
		backer.Put(path+"/confirmation", nil).Expect(http.StatusOK)
	}
}

func TestARewordingTakesBackABackingOnlyOnceTheBackerAgrees(t *testing.T) {
	b, c := browser.Start(t), gather(t, 3)
	path, backer := c.backed(nil), c.people[1]
	c.confirm(path)
	noticeStands := func() bool { return rig.As[standing.Status](backer.Get(path+"/standing")).Notice != nil }

	window := backer.Window(b, browser.NoScript).Go(path+"/differently").Sees("can stop a minority from publishing it").
		Fill("Your wording", "My own words.").Click("Keep my wording").Sees("This would take back your backing.").Check("backing")
	backer.Put(path+"/stance", rig.JSON{"stance": "reject", "keep_backing": true}).Expect(http.StatusConflict)
	c.Advance(0)
	assert.True(t, noticeStands())

	window.Near("Keep my wording").Choose("Take back my backing").Click("Keep my wording").Sees("you no longer back this description", "My own words.")
	c.Advance(0)
	assert.False(t, noticeStands())
	assert.True(t, rig.As[stances.Stance](c.people[2].Put(path+"/stance", rig.JSON{"stance": "reject"})).BackingDropped)
}

func TestABackerConfirmsOnlyWhatTheyPreviewed(t *testing.T) {
	c := gather(t, 3)
	report := c.Founder.Report(rig.JSON{"audience": "public", "shareable": true})
	form, backer := c.backed(rig.JSON{"reports": []string{report}})+"/confirmation", c.people[1]
	shown := func() url.Values {
		return url.Values{"confirmed": {"true"}, "previewed": regexp.MustCompile(`name="previewed" value="(\w+)"`).FindStringSubmatch(backer.Page(form).Text)[1:]}
	}
	stale := shown()
	c.Founder.Patch("/reports/"+report, rig.JSON{"observation": "Words that no backer has read."}).Expect(http.StatusOK)
	backer.Submit(form, form, stale).Expect(http.StatusConflict, "has changed since you looked", "Words that no backer has read.")
	backer.Submit(form, form, shown()).Expect(http.StatusSeeOther)
}

func TestThePagesOfAVoteOnAMinoritysFindingPromiseNoWithdrawal(t *testing.T) {
	c := gather(t, 3)
	path := c.backed(nil)
	c.confirm(path)
	c.Advance(7 * day)
	finding := rig.As[struct{ Finding string }](c.Founder.Get(path)).Finding
	form := c.Founder.Page("/proposals/new?kind=withdraw_finding&finding="+finding).Expect(http.StatusOK, "no vote can take it down")
	assert.NotContains(t, form.Text, "Take it down here")
	id := rig.Pass(rig.JSON{"kind": "withdraw_finding", "finding": finding}, c.people...)
	assert.NotContains(t, c.Founder.Page("/proposals/"+id).Expect(http.StatusOK, "so it stays published").Text, "Took effect")
}

func TestAVoteLinksToItsOwnVersion(t *testing.T) {
	c := gather(t, 2)
	description := c.Founder.Describe(nil)
	path := "/descriptions/" + description
	id := c.Founder.Create("/proposals", rig.JSON{"kind": "accept_description", "description": description, "version": 1})
	c.Founder.Patch(path, rig.JSON{"text": "Later words."}).Expect(http.StatusOK)
	c.Founder.Page("/proposals/"+id).Expect(http.StatusOK, `href="`+path+`/versions#version-1"`, "also has a newer one, version 2")
	c.Founder.Page(path+"/versions").Expect(http.StatusOK, `id="version-1"`)
	c.Founder.Delete("/proposals/" + id).Expect(http.StatusOK)
	c.Founder.Post("/proposals", rig.JSON{"kind": "accept_description", "description": description, "version": 1}).Expect(http.StatusConflict)
}
