package mail

import (
	"context"

	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
)

// Confirm marks an address as its member's, by the secret that was mailed to it.
func (s *Service) Confirm(ctx context.Context, secret string) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		box, err := spendLink(tx, models.LinkConfirm, secret)
		if err != nil {
			return err
		}
		return tx.Model(&box).Select("confirmed", "link_asked_at").Updates(models.Mailbox{Confirmed: true}).Error
	})
}

// AskForReset mails a link to the account's confirmed address. It answers the same whether or not there is one.
func (s *Service) AskForReset(ctx context.Context, handle string) error {
	if s.Sender == nil {
		return models.Conflict(models.Msg("mail.error.unavailable"))
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		member, err := accounts.ByHandle(tx, handle)
		if err != nil {
			return models.IfNotFound(err, nil)
		}
		box, err := database.One[models.Mailbox](tx.Where("member_id = ? AND confirmed AND link_asked_at < ?", member.ID, tx.Now.Add(-linkPause)))
		if err != nil {
			return models.IfNotFound(err, nil)
		}
		return s.askForLink(tx, box, models.LinkReset)
	})
}

// Reset sets a new password by a mailed link. It ends all of the account's logins, and returns the secret of a new one.
func (s *Service) Reset(ctx context.Context, kind models.LoginKind, secret, password string) (string, error) {
	var problems models.Problems
	accounts.CheckPassword(&problems, password)
	if err := problems.Err(); err != nil {
		return "", err
	}
	if _, err := findLink(s.DB.Read(ctx), models.LinkReset, secret); err != nil {
		return "", err // Before the costly hash.
	}
	hash, err := s.Accounts.HashPassword(ctx, password)
	if err != nil {
		return "", err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (string, error) {
		box, err := spendLink(tx, models.LinkReset, secret)
		if err != nil {
			return "", err
		}
		member, err := database.One[models.Member](tx.Where("id = ?", box.MemberID))
		if err != nil {
			return "", err
		}
		// Whoever had the password could have drawn their own codes.
		if err := accounts.DropRecoveryCodes(tx, member.ID); err != nil {
			return "", err
		}
		return s.Accounts.ResetAccess(tx, member, hash, kind)
	})
}

// Mailboxes implements accounts.Mailboxes.
type Mailboxes struct{}

// EndResetLink makes an unspent reset link useless.
func (Mailboxes) EndResetLink(tx *database.Tx, member models.ID) error {
	return tx.Model(&models.Mailbox{}).Where("member_id = ? AND link_purpose = ?", member, models.LinkReset).Update("link_hash", "").Error
}

// Forget deletes the member's address.
func (Mailboxes) Forget(tx *database.Tx, member models.ID) error {
	return tx.Where("member_id = ?", member).Delete(&models.Mailbox{}).Error
}

// SendLink draws the secret of the link that a member asked for, and mails it.
func (s *Service) SendLink(ctx context.Context, job models.MailLink) error {
	secret, hash := accounts.NewSecret()
	box, err := database.Change(ctx, s.DB, func(tx *database.Tx) (models.Mailbox, error) {
		box, err := database.One[models.Mailbox](tx.Where("member_id = ? AND address <> '' AND link_asked_at > ?", job.Member, tx.Now.Add(-linkLife)))
		if err != nil {
			return box, err
		}
		return box, tx.Model(&box).Update("link_hash", hash).Error
	})
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	if ctx, err = accounts.InLanguageOf(s.DB.Read(ctx), job.Member); err != nil {
		return err
	}
	path := map[models.LinkPurpose]string{models.LinkConfirm: ConfirmPath, models.LinkReset: ResetPath}[box.LinkPurpose]
	return s.deliver(ctx, Message{
		To: box.Address, Subject: i18n.E(ctx, "mail.subject", box.LinkPurpose),
		Body: i18n.E(ctx, "mail.body", box.LinkPurpose) + "\n\n" + s.Site.URL(path+secret) + "\n",
	})
}

func (s *Service) askForLink(tx *database.Tx, box models.Mailbox, purpose models.LinkPurpose) error {
	box.LinkPurpose, box.LinkAskedAt, box.LinkHash = purpose, tx.Now, ""
	if err := tx.Save(&box).Error; err != nil {
		return err
	}
	return s.Jobs.Enqueue(tx, models.MailLink{Member: box.MemberID})
}

func findLink(tx *database.Tx, purpose models.LinkPurpose, secret string) (models.Mailbox, error) {
	box, err := database.One[models.Mailbox](tx.Where("link_hash = ? AND link_purpose = ? AND link_asked_at > ?",
		accounts.HashSecret(secret), purpose, tx.Now.Add(-linkLife)))
	return box, models.IfNotFound(err, &models.Error{Kind: models.KindNotFound, Message: models.Msg("mail.error.link")})
}

func spendLink(tx *database.Tx, purpose models.LinkPurpose, secret string) (models.Mailbox, error) {
	box, err := findLink(tx, purpose, secret)
	if err != nil {
		return box, err
	}
	return box, tx.Model(&box).Update("link_hash", "").Error
}
