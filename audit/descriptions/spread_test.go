package descriptions_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestADescriptionCountsOnlyTheReportsThatItsReaderMaySee(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, ctx := start(t, dialect), t.Context()
		filed, clock := reports.Service{DB: s.DB, Jobs: s.Jobs, Site: s.Site, Policy: s.Policy}, s.community.Clock
		report := func(audience models.Audience, model string, tag models.Tag) models.ID {
			chat := models.Evidence{Kind: models.EvidenceConversation, Model: model, Turns: []models.Turn{{Role: models.SpeakerAssistant, Text: "Try dal."}}}
			return Must(filed.File(ctx, s.bea, reports.Filing{Audience: audience, ReportContent: models.ReportContent{
				Title: "It guessed", System: "ChatGPT", Observation: "I never said so.", HarmTags: []models.Tag{tag}, Evidence: []models.Evidence{chat},
			}}))(t).ID
		}
		first := report("members", "old", "open")
		year, month, _ := clock.Now().Date()
		clock.Advance(time.Date(year, month+2, 15, 0, 0, 0, 0, time.UTC).Sub(clock.Now()))
		id := s.describe(s.bea, "It infers a diet.", first, report("members", "new", "open"), report("members", "new", "open"), report("private", "secret", "secret"))

		spread := Must(s.Spread(ctx, s.ada, id))(t)
		assert.Equal(t, []int{1, 0, 2}, lists.Map(spread.Months, func(m descriptions.MonthCount) int { return m.Reports }))
		assert.Equal(t, []descriptions.ModelCount{
			{ModelVersion: descriptions.ModelVersion{System: "ChatGPT", Model: "new"}, Reports: 2},
			{ModelVersion: descriptions.ModelVersion{System: "ChatGPT", Model: "old"}, Reports: 1},
		}, spread.Models)
		assert.Len(t, Must(s.Spread(ctx, s.bea, id))(t).Models, 3)
		assert.Equal(t, []models.Tag{"open"}, s.read(s.ada, id).HarmTags)
		assert.Equal(t, []models.Tag{"open", "secret"}, s.read(s.bea, id).HarmTags)
		assert.Empty(t, Must(s.Latest(ctx, s.bea, id))(t).HarmTags, "an edit must not make inherited tags the description's own")

		require.NoError(t, s.Unlink(ctx, s.bea, id, first))
		assert.Len(t, s.read(s.ada, id).Reports, 2)
		require.NoError(t, s.Link(ctx, s.bea, id, first))
		assert.Len(t, s.read(s.ada, id).Reports, 3)
	})
}
