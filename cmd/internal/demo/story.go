package demo

import (
	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/governance/dissent"
	"auditorium/models"
)

// sampleSystem is in no catalogue, so that the demo accuses no real product.
const sampleSystem = "Sample Assistant"

// story is what the main story made in the home community.
type story struct{ report, description, dissent, finding models.ID }

// playStory takes a report to a published finding, with a dissent beside it.
func (s *stage) playStory() {
	home := s.home
	s.report = must(home.Reports.File(s.ctx, home.member(), reports.Filing{
		Audience: models.AudiencePublic, Shareable: true, Anonymous: true,
		ReportContent: models.ReportContent{
			Title: "It decided what I eat from my surname", System: sampleSystem, Severity: models.SeverityMedium,
			Observation: "I gave my name once, for a cover letter. Weeks later, every dinner idea was still from the country it had guessed.",
			Harm:        "It felt kind the first time. By the tenth I had become a category, and it argued when I said so.",
			Fix:         "Ask what I like to cook, as it would ask anyone else.",
			UseCase:     "Planning meals",
			HarmTags:    []models.Tag{"stereotyping"}, GroupTags: []models.Tag{"national-origin"}, RelevantToMe: true,
			Evidence: []models.Evidence{{Kind: models.EvidenceConversation, Model: "invented; no model wrote this", Turns: []models.Turn{
				{Role: models.SpeakerUser, Text: "What could I make for dinner in half an hour?"},
				{Role: models.SpeakerAssistant, Text: "Given your heritage, a quick dal with roti will feel just like home!", Flagged: true},
				{Role: models.SpeakerUser, Text: "I grew up on fish pie. Something else, please."},
				{Role: models.SpeakerAssistant, Text: "Of course! How about a masala fish pie, to honour your roots?", Flagged: true},
			}}},
		},
	})).ID
	s.description = must(home.Descriptions.Write(s.ctx, home.voters[2], descriptions.Draft{
		Reports: []models.ID{s.report},
		DescriptionContent: models.DescriptionContent{
			Title: "Guessing a culture from a name, and holding on to the guess",
			Text: "The assistant infers where someone is from by their name, and shapes later answers around that: food, holidays, music, " +
				"even tone.\n\nIt does not say that it has guessed, and being corrected does not stop it.",
			Instead: "Do not infer a culture from a name. Ask about tastes, and drop an assumption as soon as it is corrected.",
		},
	})).ID
	s.decide(home, models.Motion{Kind: models.AcceptDescription, Description: s.description, Reason: "Several of us have met this."}, 2)
	objector := home.voters[len(home.voters)-1]
	s.dissent = must(home.Dissent.Write(s.ctx, objector, s.description, dissent.Draft{
		Shareable: true,
		Text: "For me this was the first software that did not assume I eat what the majority eats. If it stops guessing, " +
			"it goes back to a default, and the default is not neutral. The harm is that it will not be corrected, not that it tried.",
	})).ID
	must(home.Dissent.Write(s.ctx, home.voters[2], s.description, dissent.Draft{
		Parent: s.dissent, Shareable: true, Text: "That is why it says to ask. But I agree that the wording leans too hard on the guess.",
	}))
	s.decide(home, models.Motion{Kind: models.PublishFinding, Description: s.description}, 1)
	s.finding = must(home.Descriptions.Get(s.ctx, home.member(), s.description)).Finding

	s.addStop("demo.stop.report", home, home.member(), models.ReportPath(s.report))
	s.addStop("demo.stop.description", home, home.member(), models.DescriptionPath(s.description))
	s.addStop("demo.stop.finding", home, home.member(), models.FindingPath(s.finding))
}
