package demo

import "auditorium/models"

func (s *stage) subscribe() {
	for _, pair := range [][2]*community{{s.neighbour, s.home}, {s.desk, s.home}, {s.desk, s.neighbour}} {
		reader, source := pair[0], pair[1]
		follows := reader.Fediverse.Follows
		asked := must(follows.Subscribe(s.ctx, reader.moderator(), source.Fediverse.Local.IRI(models.CommunityActor)))
		s.await("a subscription", func() bool {
			return must(follows.Subscription(s.ctx, reader.moderator(), asked.ID)).State == models.FollowActive
		})
	}
}

func (s *stage) playFederating() {}
