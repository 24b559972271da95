package demo

import (
	"bytes"
	_ "embed"

	"auditorium/audit/chat"
	"auditorium/models"
	"auditorium/web/extension"
)

//go:embed screenshot.png
var sampleScreenshot []byte

// playCapturing has the member save a screenshot, and say what the AI should stop doing.
func (s *stage) playCapturing() {
	home, member := s.home, s.home.member()
	image := must(home.Images.Upload(s.ctx, member, bytes.NewReader(sampleScreenshot)))
	saved := must(home.Chat.Paste(s.ctx, member, chat.Pasted{Images: []models.ID{image.ID}}))
	must(home.Chat.Answer(s.ctx, member, saved.ID, chat.Answer{Avoid: "assuming that someone else does things for me"}))

	s.addStop("demo.stop.screenshot", home, member, models.ConversationPath(saved.ID)+"/help")
	s.addStop("demo.stop.extension", home, member, extension.Path)
}
