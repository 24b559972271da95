package demo

import (
	"path"

	"auditorium/federation/letters"
	"auditorium/models"
)

// playLetters tells an invented developer of the finding by hand, as the demo sends no mail, and leaves the answer to the visitor.
func (s *stage) playLetters() {
	home := s.home
	letter := must(home.Letters.Write(s.ctx, home.moderator(), s.finding, letters.Recipient{Developer: "Sample AI Team"}))
	must(home.Letters.MarkSent(s.ctx, home.moderator(), letter.ID))
	s.addStop("demo.stop.dossier", s.desk, models.Actor{}, models.DossierPath)
	s.addStop("demo.stop.letter", home, models.Actor{}, models.ReplyPath(path.Base(letter.ReplyURL)))
}
