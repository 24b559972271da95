package chatpages

import (
	"auditorium/audit/chat"
	"auditorium/models"
	"auditorium/web/page"
)

func (p Pages) checkIns(r *page.Request) error {
	waiting, err := p.Chat.CheckIns(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	settings, err := p.Notifications.Settings(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(checkInsPage(waiting, settings.Topics))
}

func (p Pages) answerCheckIn(r *page.Request) error {
	answer := models.CheckInAnswer(r.Form("answer"))
	if err := p.Chat.AnswerCheckIn(r.Context(), r.Actor, r.ID(), chat.CheckInReply{Answer: answer}); err != nil {
		return err
	}
	next := models.CheckInsPath
	if answer == models.HappenedAgain {
		next = "/moments"
	}
	return r.DoneWith(next, models.Named("check_in.answered", answer))
}

// withoutCheckIns is the fields that keep every topic of notification but that one.
func withoutCheckIns(topics []models.NoticeTopic) (fields []string) {
	for _, topic := range topics {
		if topic != models.NoticeCheckIn.Topic() {
			fields = append(fields, "topics", string(topic))
		}
	}
	return fields
}
