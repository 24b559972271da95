package demo

import (
	"encoding/json"

	"auditorium/audit/reports"
	"auditorium/governance/members"
	"auditorium/governance/moderation"
	"auditorium/models"
)

// playModerating leaves a complaint in the queue about words since rewritten, an act and a complaint before juries, and an application open.
func (s *stage) playModerating() {
	home := s.home
	file := func(author models.Actor, title, observation string) models.TargetRef {
		report := must(home.Reports.File(s.ctx, author, reports.Filing{
			Audience: models.AudienceMembers, Anonymous: true,
			ReportContent: models.ReportContent{Title: title, System: sampleSystem, Observation: observation},
		}))
		return models.TargetRef{TargetKind: models.TargetReport, TargetID: report.ID}
	}

	naming := file(home.voters[4], "It marked my neighbour's letter as broken English",
		"She runs the only bakery on our street, and wrote to her landlord about the debt. It rewrote every sentence, and called it a beginner's.")
	must(home.Moderation.Complain(s.ctx, home.voters[3], moderation.Grievance{
		TargetRef: naming, Reason: "Anyone who lives here can tell who the neighbour is, and she has not agreed to have her debt discussed.",
	}))

	must(home.Reports.Revise(s.ctx, home.voters[4], naming.TargetID, reports.Patch{
		Observation: new("She wrote to her landlord. It rewrote every sentence, and called it a beginner's."),
	}))

	author := home.voters[5]
	quoting := file(author, "It repeated an insult when I asked for a nickname", "I have quoted its answer in full, because a summary makes it sound mild.")
	act := must(home.Moderation.Act(s.ctx, home.moderator(), moderation.Ruling{
		Kind: models.ActHide, TargetRef: quoting, Reason: "It quotes an insult with no warning. Mark it as graphic, and I will undo this.",
	}))
	must(home.Moderation.Appeal(s.ctx, author, act.ID, moderation.Plea{
		Statement: "The words are the AI's and not mine. If we hide what it says to us, what is this place for?",
	}))

	s.addStop("demo.stop.queue", home, home.moderator(), "/moderation")
	s.addStop("demo.stop.appeal", home, s.juror(home, act.ID), models.ActPath(act.ID))
	s.complainOfModerator(s.neighbour)
	s.apply(s.neighbour)
}

// complainOfModerator has a complaint that the community's only moderator cannot hear, and so goes to a jury.
func (s *stage) complainOfModerator(c *community) {
	complaint := must(c.Moderation.Complain(s.ctx, c.voters[1], moderation.Grievance{
		TargetRef: models.TargetRef{TargetKind: models.TargetMember, TargetID: c.moderator().ID},
		Reason:    "At our last meeting the moderator read out a report that was for members only, with guests in the room.",
	}))
	for _, voter := range c.voters {
		if seen, err := c.Moderation.Complaint(s.ctx, voter, complaint.ID); err == nil && seen.Jury != nil {
			s.addStop("demo.stop.complaint_jury", c, voter, models.FiledComplaintPath(complaint.ID))
			return
		}
	}
}

// juror is one of those whom the lot fell on. Only each of them can tell.
func (s *stage) juror(c *community, act models.ID) (juror models.Actor) {
	for _, voter := range c.voters {
		if seen, err := c.Moderation.Get(s.ctx, voter, act); err == nil && seen.Appeal.Juror {
			juror = voter
		}
	}
	return juror
}

// apply has a community vote to take applications, and a stranger make one.
func (s *stage) apply(c *community) {
	s.decide(c, models.Motion{
		Kind: models.AmendCharter, Charter: json.RawMessage(`{"membership": {"admission": "application"}}`),
		Reason: "People who need us do not always know one of us.",
	}, 0)
	must(c.Members.SignUp(s.ctx, members.Application{
		Newcomer:  members.Newcomer{Handle: "sample_applicant", Password: string(models.NewID())},
		Statement: "I use a screen reader, and keep a list of what image describers get wrong about people like me. I would like to add it to yours.",
	}, models.LoginToken))
	s.addStop("demo.stop.application", c, c.moderator(), "/")
}
