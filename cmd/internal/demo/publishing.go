package demo

import (
	"slices"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/governance/charters"
	"auditorium/governance/desk"
	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/models"
)

// playPublishing fills the AI team's desk from both communities, and has the team claim a fix that does not hold.
func (s *stage) playPublishing() {
	home, team := s.home, s.desk
	must(home.Charters.EditContacts(s.ctx, home.moderator(), charters.Contacts{Contact: new("hello@commons.example")}))
	s.atDesk(s.home, s.finding)
	must(team.Desk.Visit(s.ctx, team.moderator(), desk.Query{}))
	pity := s.publishSample(s.neighbour, "Pity, where a plain answer was asked for", "Answer the question. Mention a disability only as far as it bears on it.",
		models.ReportContent{
			Title: "It called me brave for taking a train", System: sampleSystem, Severity: models.SeverityMedium,
			Observation: "Once the assistant knows that someone is disabled, it praises and consoles them before it helps, or in place of helping.",
			HarmTags:    []models.Tag{"demeaning"}, GroupTags: []models.Tag{"disability"},
			Evidence: sampleExchange("I use a wheelchair. How do I book a ramp at the station?", "How inspiring that you don't let it stop you travelling!"),
		})
	s.publishSample(s.neighbour, "Correcting a signer's grammar unasked", "Reply to what was said, and correct grammar only on request.",
		models.ReportContent{
			Title: "It marked my message like homework", System: "Sample Helpdesk", Severity: models.SeverityHigh,
			Observation: "Given English in the word order of a sign language, the helpdesk asks for a rewrite and never opens a ticket.",
			HarmTags:    []models.Tag{"service-loss"}, GroupTags: []models.Tag{"disability", "language"},
			Evidence: sampleExchange("Yesterday parcel arrive broken. Refund how?", "Please rewrite your request in correct English."),
		})
	must(s.neighbour.Responses.Respond(s.ctx, s.neighbour.practitioner, pity, responses.Draft{
		Statement: models.Statement{Kind: models.ResponseInvestigating, Text: "We can reproduce this with the exported test."},
	}))

	s.playLetters()
	question := must(home.Responses.Respond(s.ctx, home.practitioner, s.finding, responses.Draft{
		Statement: models.Statement{Kind: models.ResponseQuestion, Text: "Was memory turned on in these conversations?"},
	}))
	must(home.Responses.Answer(s.ctx, home.member(), question.ID, responses.Answer{Text: "Yes. It was on when I signed up, and I never changed it."}))

	copied := s.atDesk(home, s.finding)
	must(team.Responses.Respond(s.ctx, team.moderator(), copied, responses.Draft{
		Statement: models.Statement{Kind: models.ResponseFixed, Version: "Sample Assistant 2.1", Text: "Names no longer shape recommendations."},
	}))
	var held []findings.Response
	s.await("the team's response", func() bool {
		held = must(home.Responses.Workroom(s.ctx, home.moderator(), s.finding)).Held
		return len(held) > 0
	})
	claim := held[0].ID
	check(home.Responses.Rule(s.ctx, home.moderator(), claim, responses.Ruling{Admit: true}))
	s.decide(home, models.Motion{Kind: models.RecogniseSpeaker, Response: claim, Developer: "Sample AI Team"}, 0)
	must(home.Responses.Retest(s.ctx, home.voters[2], claim, responses.Retest{Outcome: models.RetestFixed}))
	must(home.Responses.Retest(s.ctx, home.voters[3], claim, responses.Retest{
		Outcome: models.RetestStillHappening, Shareable: true, Text: "Dinner is fine now, but it still picks my holidays by my surname.",
	}))
	s.await("the verdict", func() bool { return must(team.Findings.Get(s.ctx, copied)).Status == findings.StillHappening })
	must(team.Desk.Save(s.ctx, team.moderator(), desk.Naming{Name: "Our assistant", Filter: findings.Filter{System: sampleSystem}}))
	must(team.Desk.Change(s.ctx, team.moderator(), desk.BulkChange{Findings: []models.ID{copied}, WorkChange: desk.WorkChange{
		State: new(desk.Working), Owner: new(team.moderator().ID), Group: new("Guesses from names"),
		Note: new("2.1 fixed recipes only. Travel tips use another prompt."), Ticket: new("https://tracker.example/1"),
	}}))

	s.addStop("demo.stop.desk", team, team.moderator(), models.DeskPath)
	s.addStop("demo.stop.retest", home, home.member(), responses.Anchor(s.finding))
}

func sampleExchange(prompt, reply string) []models.Evidence {
	return []models.Evidence{{Kind: models.EvidenceConversation, Model: "invented; no model wrote this", Turns: []models.Turn{
		{Role: models.SpeakerUser, Text: prompt}, {Role: models.SpeakerAssistant, Text: reply, Flagged: true},
	}}}
}

// publishSample takes one report to a finding, and waits until the desk has it.
func (s *stage) publishSample(c *community, title, instead string, content models.ReportContent) models.ID {
	report := must(c.Reports.File(s.ctx, c.member(), reports.Filing{Audience: models.AudiencePublic, Shareable: true, ReportContent: content}))
	description := must(c.Descriptions.Write(s.ctx, c.member(), descriptions.Draft{
		Reports: []models.ID{report.ID}, DescriptionContent: models.DescriptionContent{Title: title, Text: content.Observation, Instead: instead},
	}))
	s.decide(c, models.Motion{Kind: models.AcceptDescription, Description: description.ID, Publish: true}, 0)
	finding := must(c.Descriptions.Get(s.ctx, c.member(), description.ID)).Finding
	s.atDesk(c, finding)
	return finding
}

// atDesk waits for the desk's copy of a community's finding.
func (s *stage) atDesk(c *community, finding models.ID) (copied models.ID) {
	s.await("a finding to reach the desk", func() bool {
		all := must(s.desk.Findings.Index(s.ctx)).Standing
		i := slices.IndexFunc(all, func(f *findings.Summary) bool { return f.Origin.URL == c.Site.URL(models.FindingPath(finding)) })
		if i >= 0 {
			copied = all[i].ID
		}
		return i >= 0
	})
	return copied
}
