package publishing

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/desk"
	"auditorium/internal/database"
	"auditorium/policies/charter"
)

func TestTwentyOfAHundredFindingsAreAssignedAndClosedInUnderTenActions(t *testing.T) {
	chromium := browser.Start(t)
	in := rig.Start(t, database.SQLite, rig.Named("AI Team", "team"), func(s *rig.Setup) { s.Founding.Preset = charter.Desk })
	arrivals := crowd(100, in.Clock.Now())
	for i := range arrivals {
		arrivals[i].Content.Systems = arrivals[i].Content.Systems[:1]
	}
	receive(t, in, arrivals...)
	bea := in.Member("bea")
	closedAndBeas := func() int {
		return rig.As[desk.Table](bea.Get(fmt.Sprint("/desk/table?state=closed&owner=", bea.ID))).Total
	}

	// Six actions for twenty that stand together.
	ada := in.Founder.Window(chromium).Go("/desk")
	ada.Click("Table").Choose("Tick Finding 10").ShiftChoose("Tick Finding 29").Sees("Ticked: 20").
		Select("State", "Closed").Select("Owner", "bea").Screenshot("desk-table-ticked").Click("Change").Sees("20 findings are changed.")
	assert.Equal(t, 20, closedAndBeas())

	// Six without JavaScript for the twenty about one system, of which four were closed above.
	plain := in.Founder.Window(chromium, browser.NoScript, browser.Phone).Go("/desk")
	plain.Click("Gemini").Click("Table").Click("All").Select("State", "Closed").Select("Owner", "bea").Click("Change").Sees("20 findings are changed.")
	assert.Equal(t, 36, closedAndBeas())
	assert.False(t, plain.Chosen("Tick Finding 3"))

	ada.Choose("Tick Finding 0").Click("Group, ticket and note").Fill("Group", "Names").Fill("Ticket link", "tracker").Click("Change").Sees("Give a link")
	ada.Fill("Ticket link", "https://tracker.example/7").Click("Change").Sees("1 finding is changed.").Click("Names").Click("Finding 0")
	bea.Patch("/desk/findings/"+string(rig.Items[desk.TableRow](bea.Get("/desk/table"))[0].ID), rig.JSON{"state": "working"})
	ada.Fill("Private note", "Seen in staging too.").Click("Save").Sees("Changed elsewhere").
		Select("State", "In progress").Click("Save").Sees("Last written by ada.").Check("desk-work")
	ada.Go("/desk/table?state=working").Sees("Finding 0", "Seen in staging too.").Check("desk-table-group").
		Click("All").Click("Make a dossier").Sees("A dossier of findings", "Finding 0").DoesNotSee("staging", "Names")
}
