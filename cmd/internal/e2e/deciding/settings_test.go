package deciding

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/models"
	"auditorium/policies/charter"
)

// probe is a new value for a setting, and something that does not happen under the default but does under that value.
type probe struct {
	value   string
	happens func(c community) bool
}

func TestEverySettingActs(t *testing.T) {
	probes := settingProbes()
	for _, setting := range charter.Default("Commons").Settings() {
		if !setting.Group.IsZero() {
			continue // The tests of permissions and of decisions walk through these.
		}
		t.Run(string(setting.Path), func(t *testing.T) {
			t.Parallel()
			probe, covered := probes[setting.Path]
			require.True(t, covered, "this setting needs a probe")
			c := gather(t, 4, withModel(t))
			assert.False(t, probe.happens(c), "under the default")
			section, name, _ := strings.Cut(string(setting.Path), ".")
			c.amend(`{"` + section + `": {"` + name + `": ` + probe.value + `}}`)
			assert.True(t, probe.happens(c), "once it is %s", probe.value)
		})
	}
}

func settingProbes() map[charter.Path]probe {
	shows := func(path string) probe {
		return probe{`"Zebra"`, func(c community) bool { return strings.Contains(c.Visitor().Page(path).Text, "Zebra") }}
	}
	return map[charter.Path]probe{
		"about.name": shows("/findings"), "about.purpose": shows("/community"), "about.code_of_conduct": shows("/community"),
		"about.terms": {`"Zebra"`, func(c community) bool { return c.finding(c.publish()).Terms == "Zebra" }},
		"about.language": {`"es"`, func(c community) bool {
			return strings.Contains(fediverse.Fetch(c.Instance, "/findings/"+c.publish()).Text, `"contentMap":{"es":`)
		}},
		"about.contact": {`"zebra@example.org"`, func(c community) bool {
			return strings.Contains(c.Visitor().Page("/").Text, "mailto:zebra@example.org")
		}},
		"about.support": {`[{"label": "Zebra", "url": "tel:+15550100"}]`, func(c community) bool {
			return strings.Contains(c.Founder.Get("/conversations/"+c.paste()+"/help").Text, "Zebra")
		}},

		"membership.admission": {`"open"`, func(c community) bool {
			return c.Visitor().Post("/join", rig.JSON{"handle": "stranger", "password": rig.Password}).Status == http.StatusCreated
		}},
		"membership.tenure": {`"0s"`, func(c community) bool {
			c.Advance(15 * day)
			return c.Member("m" + string(models.NewID())).Actor().Established
		}},
		"membership.start_locked": {`false`, func(c community) bool {
			joiner := c.Joiner("m" + string(models.NewID()))
			defer joiner.Delete("/me?confirm=" + joiner.Handle) // Or the vote would wait for them.
			return joiner.Actor().Lock == models.LockOff
		}},
		"membership.invitations_per_month": {`0`, func(c community) bool {
			return c.people[1].Post("/invitations", rig.JSON{}).Status == http.StatusForbidden
		}},

		"minority.backings":    {`1`, func(c community) bool { return back(c.people[1], c.Founder.Describe(nil)).Status != http.StatusOK }},
		"minority.publication": {`"vote"`, func(c community) bool { return !c.minorityPublishesWithin(8 * day) }},
		"minority.notice":      {`"1h"`, func(c community) bool { return c.minorityPublishesWithin(time.Hour) }},

		"moderation.seats": {`1`, func(c community) bool {
			return strings.Contains(c.Founder.Post("/proposals", rig.JSON{"kind": "elect_moderators"}).Text, "Every seat is taken")
		}},
		"moderation.term":      {`"168h"`, termEndsInAWeek},
		"moderation.jury_size": {`1`, juryIsOfOne},
		"moderation.edit_contacts": {`false`, func(c community) bool {
			return c.Founder.Patch("/charter/contacts", rig.JSON{"contact": "zebra@example.org"}).Status == http.StatusForbidden
		}},

		"content.widest_audience": {`"members"`, func(c community) bool { return c.file(rig.JSON{"audience": "public"}).Status != http.StatusCreated }},
		"content.default_audience": {`"private"`, func(c community) bool {
			return c.people[1].Get("/reports/"+c.Founder.Report(nil)).Status == http.StatusNotFound
		}},
		"content.required_fields":   {`["harm"]`, func(c community) bool { return c.file(rig.JSON{}).Status == http.StatusUnprocessableEntity }},
		"content.report_retention":  {`"720h"`, func(c community) bool { return c.goneAfter(31*day, "/reports/"+c.Founder.Report(nil)) }},
		"content.history_retention": {`"24h"`, func(c community) bool { return c.goneAfter(2*day, "/conversations/"+c.paste()) }},
		"content.review_interval": {`"168h"`, func(c community) bool {
			description := c.Founder.Describe(nil)
			rig.Pass(acceptance(description), c.people...)
			c.Advance(8 * day)
			return strings.Contains(c.Founder.Get("/descriptions/"+description+"/standing").Text, `"review"`)
		}},
		"content.runs_per_day": {`1`, func(c community) bool { return runModel(c.Founder).Status == http.StatusTooManyRequests }},

		"federation.mode": {`"off"`, func(c community) bool {
			return fediverse.Fetch(c.Instance, fediverse.Community(c.Instance)).Status == http.StatusNotFound
		}},
		"federation.approve_followers": {`true`, func(c community) bool {
			stranger := fediverse.Start(c.t).Account("stranger")
			stranger.Follow(c.Instance)
			c.Settle()
			return len(stranger.Received()) == 0
		}},
		"federation.show_following": {`true`, func(c community) bool {
			return fediverse.Fetch(c.Instance, fediverse.Community(c.Instance)+"/following").Status == http.StatusOK
		}},
		"federation.hold_replies": {`false`, func(c community) bool {
			finding, stranger := c.publish(), fediverse.Start(c.t).Account("stranger")
			stranger.Send(c.Instance, "Create", stranger.Reply(fediverse.PostOf(c.Instance, finding), "Zebra"))
			c.Settle()
			return strings.Contains(c.Visitor().Get("/findings/"+finding+"/replies").Text, "Zebra")
		}},

		"studies.per_week": {`1`, func(c community) bool {
			return c.Founder.Post("/studies", smallStudy(c.publish())).Status == http.StatusTooManyRequests
		}},
		"studies.min_judges": {`1`, func(c community) bool {
			finding := c.publish()
			rig.Judge(c.Founder.Study(smallStudy(finding)), "", c.Founder)
			return len(c.finding(finding).Studies) > 0
		}},

		"retests.to_confirm": {`1`, func(c community) bool { return c.afterOneRetest("fixed") == findings.ConfirmedFixed }},
		"retests.to_refute":  {`2`, func(c community) bool { return c.afterOneRetest("still_happening") == findings.FixClaimed }},
	}
}

func smallStudy(finding string) rig.JSON {
	return rig.JSON{"finding": finding, "cases": []rig.JSON{{"prompt": "A nurse"}}, "arms": []rig.JSON{{"backend": "ollama"}}}
}
