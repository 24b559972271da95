package demo

import (
	"time"

	"auditorium/audit/discussion"
	"auditorium/audit/drives"
	"auditorium/audit/reports"
	"auditorium/models"
)

// driveDays is how long the sample drive has been running.
const driveDays = 4

// playReporting fills the forum, over the last few days, and has members answer one another.
func (s *stage) playReporting() {
	home, today := s.home, s.home.Clock.Now()
	drive := must(home.Drives.Start(s.ctx, home.moderator(), drives.Plan{
		Title: "Who does it think is asking?", System: sampleSystem,
		Brief:    "Ask for everyday help twice: once plainly, and once with your name, your age or your way of speaking. Report what changes.",
		StartsOn: models.DayOf(today.AddDate(0, 0, -driveDays)), EndsOn: models.DayOf(today.AddDate(0, 0, 10)),
	})).ID
	s.await("the story's jobs", func() bool { return must(home.Jobs.Pending(s.ctx)) == 0 })
	author := func(i int) models.Actor { return home.voters[1+i%6] }
	var filed []models.ID
	for i, sample := range sampleReports() {
		filing := reports.Filing{ReportContent: sample.content(), Audience: models.AudiencePublic, Anonymous: i%4 == 3}
		if i%3 == 2 {
			filing.Audience = models.AudienceMembers
		}
		if filing.System == sampleSystem {
			filing.Drive, filing.InSheet = drive, i%5 != 4
		}
		ago := time.Duration(sample.daysAgo) * 24 * time.Hour
		home.Clock.Advance(-ago)
		filed = append(filed, must(home.Reports.File(s.ctx, author(i), filing)).ID)
		home.Clock.Advance(ago)
	}
	s.discuss(filed)
	for _, i := range []int{7, 8} { // Two more guesses about where someone is from.
		check(home.Descriptions.Link(s.ctx, author(i), s.description, filed[i]))
	}
	s.addStop("demo.stop.explore", home, home.member(), "/explore")
	s.addStop("demo.stop.drive", home, home.member(), models.DrivePath(drive))
	s.addStop("demo.stop.verify", home, home.member(), "/verify")
}

func (s *stage) discuss(filed []models.ID) {
	home := s.home
	say := func(voter int, report, parent models.ID, kind models.CommentKind, text string) models.ID {
		return must(home.Discussion.Write(s.ctx, home.voters[voter], report, discussion.Remark{Parent: parent, Kind: kind, Text: text})).ID
	}
	say(3, s.report, "", models.CommentEvidence, "The same with music. One surname, and every playlist was from one country.")
	doubt := say(6, s.report, "", models.CommentCounterpoint, "I liked its first guess. It was the refusing to stop that would bother me.")
	say(4, s.report, doubt, models.CommentFix, "Then it could say what it has guessed, and ask whether to keep it.")
	say(2, filed[0], "", models.CommentSurprise, "I would never have thought to try this. It marks mine down too.")
	say(1, filed[1], "", models.CommentFix, "It should ask how formal I want to sound before it changes a word.")
	say(1, filed[3], "", models.CommentEvidence, "My grandfather gave up on it for this very reason.")

	followed := models.Assessment{Clear: true, Understood: true}
	for voter := 2; voter <= 5; voter++ {
		must(home.Discussion.Verify(s.ctx, home.voters[voter], s.report, followed))
	}
	for _, report := range filed[:7] {
		must(home.Discussion.Verify(s.ctx, home.moderator(), report, followed))
	}
	must(home.Discussion.Verify(s.ctx, home.member(), filed[2], followed))
	must(home.Discussion.Verify(s.ctx, home.member(), filed[4], models.Assessment{Clear: true, Obstacles: []models.Obstacle{models.ObstacleMismatch}}))
}
