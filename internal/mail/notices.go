package mail

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
)

const (
	digestInterval = 24 * time.Hour
	maxNotices     = 50
)

// QueueNotices hands over for mailing the unseen notifications of each member whose turn it is.
func (s *Service) QueueNotices(ctx context.Context) error {
	if waiting, err := database.Exists(dueMailboxes(s.DB.Read(ctx))); err != nil || !waiting {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		boxes, err := database.All[models.Mailbox](dueMailboxes(tx))
		if err != nil {
			return err
		}
		for _, box := range boxes {
			if err := s.Jobs.Enqueue(tx, models.MailNotices{Member: box.MemberID, After: box.NotifiedThrough, Through: tx.Now}); err != nil {
				return err
			}
			if err := tx.Model(&box).Update("notified_through", tx.Now).Error; err != nil {
				return err
			}
		}
		return nil
	})
}

func dueMailboxes(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Mailbox{}).
		Where("confirmed AND (frequency = ? OR (frequency = ? AND notified_through <= ?))", models.MailAtOnce, models.MailDaily, tx.Now.Add(-digestInterval)).
		Where(`EXISTS (SELECT 1 FROM notifications n
			WHERE n.member_id = mailboxes.member_id AND NOT n.seen AND n.created_at > mailboxes.notified_through)`)
}

// SendNotices mails what kinds of thing happened, and one link to the member's notifications.
// It names no page: a link to an anonymous post would tell the mail's carriers who wrote it.
func (s *Service) SendNotices(ctx context.Context, job models.MailNotices) error {
	tx := s.DB.Read(ctx)
	box, err := database.One[models.Mailbox](tx.Where("member_id = ? AND confirmed AND frequency <> ?", job.Member, models.MailNever))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	kinds, err := database.Column[models.NoticeKind](tx.Model(&models.Notification{}).Order("created_at").Limit(maxNotices).
		Where("member_id = ? AND NOT seen AND created_at > ? AND created_at <= ?", job.Member, job.After, job.Through), "kind")
	if err != nil || len(kinds) == 0 {
		return err
	}
	if ctx, err = accounts.InLanguageOf(tx, job.Member); err != nil {
		return err
	}
	var body strings.Builder
	for _, kind := range kinds {
		body.WriteString("- " + i18n.E(ctx, "notice", kind) + "\n")
	}
	unsubscribe := s.Site.URL(UnsubscribePath + box.UnsubscribeKey)
	body.WriteString("\n" + i18n.T(ctx, "mail.body.notices", "read", s.Site.URL("/notifications"), "unsubscribe", unsubscribe) + "\n")
	return s.deliver(ctx, Message{To: box.Address, Subject: i18n.N(ctx, "mail.subject.notices", len(kinds)), Body: body.String(), Unsubscribe: unsubscribe})
}

// deliver sends, and records how it went for the status page. After a failure the job is tried again.
func (s *Service) deliver(ctx context.Context, m Message) error {
	if s.Sender == nil {
		return nil // Mail was turned off while this waited.
	}
	outcome := models.TaskResult{Task: models.TaskMail}
	failure := s.Sender.Send(ctx, m)
	if failure != nil {
		outcome.Failure, failure = failure.Error(), fmt.Errorf("send mail: %w", failure)
	}
	return errors.Join(failure, s.Jobs.RecordResult(ctx, outcome))
}
