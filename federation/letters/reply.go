package letters

import (
	"context"

	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Opened is what the holder of a letter's link sees.
type Opened struct {
	Developer string               `json:"developer"`
	Finding   findings.Finding     `json:"finding"`
	Responses []responses.ByReader `json:"responses" doc:"Those that came through this link."`
	Mailed    bool                 `json:"mailed" doc:"It came by mail, which its reader has not refused."`
}

// Open reads a letter by the secret of its link. It changes nothing, since mail filters open links too.
func (s *Service) Open(ctx context.Context, secret string) (Opened, error) {
	tx := s.DB.Read(ctx)
	row, err := answerable(tx, secret)
	if err != nil {
		return Opened{}, err
	}
	opened := Opened{Developer: row.Developer, Mailed: row.Address != "" && !row.MailRefused}
	if opened.Finding, err = s.Findings.Outline(ctx, row.FindingID); err != nil {
		return Opened{}, err
	}
	opened.Responses, err = s.Responses.FromReader(tx, row.ID)
	return opened, err
}

// Reply responds to the finding in the name of whoever holds the link.
func (s *Service) Reply(ctx context.Context, secret string, said models.Statement) (responses.ByReader, error) {
	if _, err := answerable(s.DB.Read(ctx), secret); err != nil {
		return responses.ByReader{}, err // A guess never waits for the writer.
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (responses.ByReader, error) {
		row, err := answerable(tx, secret)
		if err != nil {
			return responses.ByReader{}, err
		}
		if row.State == models.LetterDraft { // It has arrived, though nobody said that they sent it.
			if err := s.noteSent(tx, "", &row, models.LetterHanded); err != nil {
				return responses.ByReader{}, err
			}
		}
		return s.Responses.ReceiveFromReader(tx, row, said)
	})
}

// WithdrawReply takes back a response that came through the link.
func (s *Service) WithdrawReply(ctx context.Context, secret string, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		row, err := answerable(tx, secret)
		if err != nil {
			return err
		}
		return s.Responses.WithdrawForReader(tx, row.ID, id)
	})
}

// StopMail refuses all further letters to the address. It works even when the link takes no more answers.
func (s *Service) StopMail(ctx context.Context, secret string) error {
	row, err := bySecret(s.DB.Read(ctx), secret)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error { return toAddress(tx, row.Address).Update("mail_refused", true).Error })
}

func bySecret(tx *database.Tx, secret string) (models.Letter, error) {
	hash := accounts.HashSecret(secret)
	row, err := database.One[models.Letter](tx.Where("link_hash = ? OR reminder_hash = ?", hash, hash))
	return row, models.IfNotFound(err, deadLink())
}

// answerable gives one refusal for a link that is unknown or ended, whose finding is gone, or whose domain is blocked.
func answerable(tx *database.Tx, secret string) (models.Letter, error) {
	row, err := bySecret(tx, secret)
	if err != nil {
		return row, err
	}
	blocked, err := policies.PeerBlocked(tx, domainOf(row.Address))
	if err != nil {
		return row, err
	}
	if blocked || row.LinkEnded {
		return row, deadLink()
	}
	_, err = findings.Find(tx, row.FindingID)
	return row, models.IfNotFound(err, deadLink())
}

func deadLink() error {
	return &models.Error{Kind: models.KindNotFound, Message: models.Msg("letter.error.link")}
}
