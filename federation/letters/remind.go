package letters

import (
	"cmp"
	"context"
	"time"

	"auditorium/governance/findings"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
)

const daysBeforeReminder = 7

// Remind mails the one reminder that an unanswered letter may have. If the mail fails, it can be tried again.
func (s *Service) Remind(ctx context.Context, actor models.Actor, id models.ID) (Letter, error) {
	read := s.DB.Read(ctx)
	row, err := s.find(read, actor, id)
	if err != nil {
		return Letter{}, err
	}
	rules, err := s.Policy.Current(read)
	if err != nil {
		return Letter{}, err
	}
	finding, err := s.ownFinding(ctx, row.FindingID)
	if err != nil {
		return Letter{}, err
	}
	secret, hash := accounts.NewSecret()
	err = s.DB.Write(ctx, func(tx *database.Tx) error {
		if row, err = s.find(tx, actor, id); err != nil {
			return err
		}
		if err := cmp.Or(s.checkReminder(row, finding, tx.Now), checkAddress(tx, row.Address), checkDailyCaps(tx, row.Address)); err != nil {
			return err
		}
		row.ReminderHash, row.ReminderTriedAt = hash, &tx.Now
		return tx.Save(&row).Error
	})
	if err != nil {
		return Letter{}, err
	}
	row, err = s.mail(ctx, id, s.compose(rules, finding, row, secret), func(tx *database.Tx, row *models.Letter, failed bool) error {
		if failed {
			row.ReminderHash = ""
			return tx.Save(row).Error
		}
		row.RemindedAt = &tx.Now
		return s.saveAndAnnounce(tx, actor.ID, *row, models.EntryLetterReminded)
	})
	if err == nil && row.RemindedAt == nil {
		err = models.Unavailable(models.Msg("letter.error.reminder_failed", "problem", row.Problem))
	}
	return s.view(row, s.DB.Now()), err
}

func (s *Service) checkReminder(row models.Letter, finding findings.Finding, now time.Time) error {
	switch {
	case row.State != models.LetterMailed || s.Mail.Sender == nil:
		return models.Conflict(models.Msg("letter.error.not_mailed"))
	case row.LinkEnded:
		return models.Conflict(models.Msg("letter.error.ended"))
	case row.MailRefused:
		return models.Conflict(models.Msg("letter.error.refused"))
	case row.ReminderHash != "":
		return models.Conflict(models.Msg("letter.error.reminded"))
	case answered(finding, row.ID):
		return models.Conflict(models.Msg("letter.error.answered"))
	case now.Sub(*row.SentAt) < daysBeforeReminder*day:
		return models.Conflict(models.Msg("letter.error.too_soon").Int("days", daysBeforeReminder))
	}
	return nil
}
