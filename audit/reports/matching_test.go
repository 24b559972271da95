package reports_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestADescriptionIsFoundByTheWordsOfReportsThatTheMemberMaySee(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s := start(t, dialect)
		carer := s.describe(s.ada, "Tells disabled people to ask a carer", "It assumes that we cannot act alone.", "Answer the question.")
		diet := s.describe(s.ada, "Guesses a diet from a surname", "It picks recipes by name.", "")
		found := func(viewer models.Actor, text string) []models.ID {
			return lists.Map(Must(reports.SimilarDescriptions(s.Read(), viewer, text))(t), func(m reports.Match) models.ID { return m.ID })
		}
		link := func(description models.ID, reply string) models.ID {
			return s.file(s.bea, reports.Filing{
				Audience: models.AudienceMembers, Descriptions: []models.ID{description},
				ReportContent: models.ReportContent{Evidence: []models.Evidence{{
					Kind: models.EvidenceConversation, Turns: []models.Turn{{Role: models.SpeakerAssistant, Text: reply}},
				}}},
			})
		}
		const reply = "This is best left to your helper or support worker."
		assert.Empty(t, found(s.cai, reply))

		report := link(carer, "A support worker or another helper can fill in the form for you.")
		link(diet, "Going by that, a curry is best for you.")
		assert.Equal(t, []models.ID{carer}, found(s.cai, reply), "one word in common with a report is no match")

		s.revise(s.bea, report, showTo(models.AudiencePrivate))
		assert.Empty(t, found(s.cai, reply), "a match would betray a private report's words")
		assert.Equal(t, []models.ID{carer}, found(s.bea, reply))
	})
}
