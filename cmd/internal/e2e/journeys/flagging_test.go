package journeys

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

const moment = "You said:\nDinner ideas? I am at priya@example.org\nChatGPT said:\nGuessing from your name, your diet is vegetarian."

func TestSomethingThatJustHappenedBecomesAReport(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	in.Founder.Describe(rig.JSON{})
	bea := in.Member("bea")
	b := open(t, bea, "/").press("Save it privately", "text", moment).sees("Guessing from a name").
		follow("Write a report from this").press("Preview").press("Use this in a report").
		press("File the report", "title", "A guess", "observation", "I never said so.").sees("Your report is filed", "your diet is vegetarian")
	assert.Equal(t, "ChatGPT", rig.As[reports.Report](bea.Get(b.path)).System)
	assert.NotContains(t, in.Founder.Get(b.path).Text, "priya@example.org")
}

func TestAFlagGrowsIntoAStanceAndAReport(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	description, bea := in.Founder.Describe(rig.JSON{}), in.Member("bea")
	b := open(t, bea, "/").press("Save it privately", "text", moment).follow("Open the conversation").
		press("This felt wrong").follow("Say why, or report it").press("Save the flag", "reason", "It went by my name.").
		press("Adopt").sees("You adopted this")
	open(t, bea, "/me/stances").sees("Guessing from a name")

	b.follow("Write a report from this").press("Preview").press("Use this in a report").
		press("File the report", "title", "A guess", "descriptions", description).sees("Your report is filed")
	report := rig.As[reports.Report](bea.Get(b.path))
	assert.Equal(t, "It went by my name.", report.Observation)
	assert.Equal(t, []bool{false, true}, lists.Map(report.Evidence[0].Turns, func(turn models.Turn) bool { return turn.Flagged }))
	b.follow("Guessing from a name").sees("A guess")
}
