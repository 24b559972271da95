package demo

import (
	"auditorium/federation/positions"
	"auditorium/federation/replies"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/models"
)

func (s *stage) subscribe() {
	for _, pair := range [][2]*community{{s.neighbour, s.home}, {s.desk, s.home}, {s.desk, s.neighbour}} {
		reader, source := pair[0], pair[1]
		subscriptions := reader.Fediverse.Subscriptions
		asked := must(subscriptions.Subscribe(s.ctx, reader.moderator(), source.Fediverse.Local.IRI(models.CommunityActor)))
		s.await("a subscription", func() bool {
			return must(subscriptions.Subscription(s.ctx, reader.moderator(), asked.ID)).State == models.FollowActive
		})
	}
}

// playFederating has the neighbour dispute the story's finding, and someone outside reply to it.
func (s *stage) playFederating() {
	home, neighbour := s.home, s.neighbour
	var theirs models.ID
	s.await("the finding to reach the neighbour", func() bool {
		for _, summary := range must(neighbour.Findings.Summaries(s.ctx, findings.Filter{Origin: findings.OriginReceived}, models.Paging{})).Items {
			if summary.Origin.URL == home.Site.URL(models.FindingPath(s.finding)) {
				theirs = summary.ID
			}
		}
		return theirs != ""
	})
	dispute := must(neighbour.Fediverse.Positions.TakeUp(s.ctx, neighbour.member(), theirs, positions.Draft{
		Position: models.PositionDisputed, Title: "Being asked every time is a burden of its own",
		Text: "Some of us type with a switch, or with our eyes. Each question that an assistant asks costs us minutes.\n\n" +
			"We agree that it must accept a correction. We do not agree that it should always ask first.",
		Instead: new("Make a guess, say that it is one, and let a single word correct it for good."),
	}))
	s.decide(neighbour, models.Motion{Kind: models.AcceptDescription, Description: dispute.ID, Publish: true}, 1)
	s.await("the dispute to reach the origin", func() bool {
		return must(home.Fediverse.Positions.Network(s.ctx, models.Actor{}, s.finding)).Disputed == 1
	})
	check(home.Fediverse.Suggestions.Check(s.ctx))
	s.await("the neighbour to be suggested", func() bool { return len(must(home.Fediverse.Suggestions.List(s.ctx, home.member()))) == 1 })

	post, reader := must(database.One[models.Finding](neighbour.DB.Read(s.ctx).Where("id = ?", theirs))).RemoteIRI, s.newOutsider()
	reader.reply(s.ctx, home, post, "<p>I teach a class on chatbots, and my students found the same with music. May I use this in a lesson?</p>")
	held := must(home.Fediverse.Replies.Review(s.ctx, home.moderator(), replies.StateHeld, models.Paging{})).Items[0]
	check(home.Fediverse.Replies.Decide(s.ctx, home.moderator(), held.ID, replies.Decision{State: replies.StateShown}))
	reader.reply(s.ctx, home, post, "<p>Does it still happen if you give only a first name?</p>")

	s.addStop("demo.stop.received", neighbour, neighbour.member(), models.FindingPath(theirs))
	s.addStop("demo.stop.disputed", home, home.member(), models.FindingPath(s.finding)+"#communities")
	s.addStop("demo.stop.outside", home, home.moderator(), models.HeldRepliesPath)
}
