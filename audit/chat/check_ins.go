package chat

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

const checkInDelay = 7 * 24 * time.Hour

// CheckIn is a moment about which the member is being asked whether it happened again.
type CheckIn struct {
	ID      models.ID `json:"id" doc:"That of the conversation."`
	Title   string    `json:"title"`
	Avoid   string    `json:"avoid,omitempty" doc:"What the member said that it should stop doing."`
	SavedAt time.Time `json:"saved_at"`
}

// CheckInReply answers a CheckIn.
type CheckInReply struct {
	Answer models.CheckInAnswer `json:"answer" enum:"yes,no,skip"`
}

func planCheckIn(tx *database.Tx, conversation models.ID) error {
	return tx.Create(&models.CheckIn{ConversationID: conversation, DueAt: tx.Now.Add(checkInDelay)}).Error
}

// AskCheckIns puts each question that is due, once. That of a member who has turned them off is dropped.
func (s *Service) AskCheckIns(ctx context.Context) error {
	due := func(tx *database.Tx) *gorm.DB {
		return tx.Model(&models.Conversation{}).Where("id IN (SELECT conversation_id FROM check_ins WHERE NOT asked AND due_at <= ?)", tx.Now)
	}
	return s.inBatches(ctx, due, func(tx *database.Tx, ids []models.ID) error {
		muted := tx.Model(&models.MutedTopic{}).Where("topic = ?", models.NoticeCheckIn.Topic()).Select("member_id")
		unwanted := tx.Model(&models.Conversation{}).Where("id IN ? AND member_id IN (?)", ids, muted).Select("id")
		if err := tx.Where("conversation_id IN (?)", unwanted).Delete(&models.CheckIn{}).Error; err != nil {
			return err
		}
		members, err := database.Column[models.ID](tx.Model(&models.Conversation{}).Where("id IN ?", ids).Distinct(), "member_id")
		if err != nil {
			return err
		}
		for _, member := range members {
			if err := notify.Remind(tx, models.NoticeCheckIn, models.CheckInsPath, member); err != nil {
				return err
			}
		}
		return tx.Model(&models.CheckIn{}).Where("conversation_id IN ?", ids).Update("asked", true).Error
	})
}

// CheckIns is the questions that wait for the actor, the newest first.
func (s *Service) CheckIns(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[CheckIn], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[CheckIn]{}, err
	}
	tx := s.DB.Read(ctx)
	order := database.Order[CheckIn]{Table: "waiting", Column: "saved_at", Key: func(c CheckIn) (time.Time, models.ID) { return c.SavedAt, c.ID }}
	const flag = " FROM turn_flags WHERE conversation_id = conversations.id AND avoid <> '' ORDER BY updated_at DESC, id LIMIT 1)"
	waiting := sealing.InReach(unanswered(tx, actor), "conversations").
		Select("id, title, created_at AS saved_at, coalesce((SELECT avoid" + flag + ", '') AS avoid" + sealing.From("conversations.id", "(SELECT id"+flag))
	return database.List(tx.Table("(?) AS waiting", waiting), order, paging, func(rows []CheckIn) ([]CheckIn, error) { return rows, nil })
}

// AnswerCheckIn records whether it happened again, for the member's own timeline. An answer can be changed.
func (s *Service) AnswerCheckIn(ctx context.Context, actor models.Actor, id models.ID, reply CheckInReply) error {
	return s.DB.Write(database.KeyedBy(ctx, actor.ID), func(tx *database.Tx) error {
		if _, err := find(tx, actor, id); err != nil {
			return err
		}
		var problems models.Problems
		if models.OneOf(&problems, "answer", reply.Answer, models.CheckInAnswers()); problems.Err() != nil {
			return problems.Err()
		}
		if err := database.Affected(tx.Model(&models.CheckIn{}).Where("conversation_id = ? AND asked", id).Update("answer", reply.Answer)); err != nil {
			return err
		}
		if more, err := database.Exists(unanswered(tx, actor)); err != nil || more {
			return err
		}
		return notify.Settle(tx, models.NoticeCheckIn, actor.ID)
	})
}

func unanswered(tx *database.Tx, actor models.Actor) *gorm.DB {
	return policies.Conversations(tx, actor).Where("EXISTS (SELECT 1 FROM check_ins WHERE conversation_id = conversations.id AND asked AND answer = '')")
}

// checkInComing reports whether the actor has yet to be asked about a conversation, and wants to be.
func checkInComing(tx *database.Tx, actor models.Actor, conversation models.ID) (bool, error) {
	return database.Exists(tx.Model(&models.CheckIn{}).Where("conversation_id = ? AND NOT asked", conversation).
		Where("NOT EXISTS (SELECT 1 FROM muted_topics WHERE member_id = ? AND topic = ?)", actor.ID, models.NoticeCheckIn.Topic()))
}
