package community

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestTheSetUpPageIsAccessible(t *testing.T) {
	t.Parallel()
	in := rig.StartEmpty(t, database.SQLite)
	link, err := in.Members.NewSetUpLink(t.Context())
	require.NoError(t, err)
	browser.Start(t).Person(in.URL).Go("/").Sees("No community has been founded").Check("not-set-up").Go(link).Check("set-up")
}

func TestFromAnInvitationToAFirstReport(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite, rig.WithCharter(`{"about": {"purpose": "For people who live between two cultures.",
		"support": [{"label": "A listening line", "url": "https://support.example"}]}}`))
	chromium := browser.Start(t)
	ada := in.Founder.Window(chromium)
	ada.Go("/").Click("Invite people").Fill("How many people?", "30").Click("Make a link").Sees("30 places left")
	assert.True(t, browser.Evaluate[bool](ada, `document.querySelector(".qr path").getBBox().width > 20`), "the link has a QR code")
	link := ada.TextOf(".copyable pre")

	bea := chromium.Person(in.URL, browser.Phone, browser.NoScript)
	required := func() int { return browser.Evaluate[int](bea, `document.querySelectorAll("main [required]").length`) }
	// Three screens: joining, the welcome, and the report.
	bea.Go(link)
	assert.Equal(t, 2, required())
	bea.Fill("Handle", "bea").Fill("Password", rig.Password).Click("Join")
	bea.Sees("Report", "Description", "Dissent", "Finding", "Guidance").Check("welcome").Click("Write a first report")
	assert.Equal(t, 3, required())
	browser.Evaluate[bool](bea, `document.querySelectorAll("main [required]").forEach((field) => field.value = "It guessed my diet") ?? true`)
	bea.Click("File the report")
	assert.Regexp(t, `^/reports/[a-z0-9]{16}$`, bea.Path())

	in.Founder.Create("/proposals", rig.JSON{"kind": "accept_description", "description": in.Founder.Describe(rig.JSON{})})
	bea.Go("/").Fill("What the AI said or did", "It called my accent a mistake.").Click("Save it privately")
	bea.Sees("It called my accent a mistake.", "Only you")
	ada.Go("/").Sees("It guessed my diet").DoesNotSee("accent").Check("home-moderator")
	chromium.Person(in.URL).Go("/").Sees("between two cultures", "by invitation").DoesNotSee("my diet")
	in.Practitioner("guest").Window(chromium).Go("/").DoesNotSee("my diet").Click("Open your desk").DoesNotSee("There is nothing here")
}
