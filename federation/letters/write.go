package letters

import (
	"cmp"
	"context"
	netmail "net/mail"
	"strings"
	"time"

	"auditorium/governance/findings"
	"auditorium/governance/ledger"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/mail"
	"auditorium/models"
	"auditorium/policies"
)

const (
	mailTimeout   = time.Minute
	maxAddressLen = 254
)

// Recipient is to whom a letter is written.
type Recipient struct {
	Developer string `json:"developer" doc:"Shown in public."`
	Address   string `json:"address,omitempty" doc:"To send it by mail. Without one, or where mail is not set up, deliver the text yourself and mark it as sent."`
}

// Written is a new letter. Its text and link cannot be read again.
type Written struct {
	Letter
	Text     string `json:"text"`
	ReplyURL string `json:"reply_url" doc:"Whoever holds it can answer."`
}

// Write drafts a letter about one of the community's own findings, and mails it if it can. A mail that fails is not an
// error: the letter's state says so, and it can still be delivered by hand.
func (s *Service) Write(ctx context.Context, actor models.Actor, id models.ID, to Recipient) (Written, error) {
	rules, err := s.authorize(s.DB.Read(ctx), actor)
	if err != nil {
		return Written{}, err
	}
	finding, err := s.ownFinding(ctx, id)
	if err != nil {
		return Written{}, err
	}
	if to, err = to.check(); err != nil {
		return Written{}, err
	}
	secret, hash := accounts.NewSecret()
	row := models.Letter{ID: models.NewID(), FindingID: id, Developer: to.Developer, State: models.LetterDraft, LinkHash: hash}
	if to.Address != "" && s.Mail.Sender != nil {
		row.Address, row.State = to.Address, models.LetterSending
	}
	if err := s.DB.Write(ctx, func(tx *database.Tx) error { return s.store(tx, actor, &row) }); err != nil {
		return Written{}, err
	}
	message := s.compose(rules, finding, row, secret)
	if row.State == models.LetterSending {
		row, err = s.mail(ctx, row.ID, message, func(tx *database.Tx, row *models.Letter, failed bool) error {
			return s.noteMailed(tx, actor.ID, row, failed)
		})
	}
	return Written{Letter: s.view(row, s.DB.Now()), Text: message.Body, ReplyURL: s.Site.URL(models.ReplyPath(secret))}, err
}

func (r Recipient) check() (Recipient, error) {
	var problems models.Problems
	r.Developer = strings.Join(strings.Fields(problems.Required("developer", r.Developer, models.MaxTitle)), " ")
	if strings.Contains(r.Developer, "@") || strings.Contains(r.Developer, "://") {
		problems.Add("developer", models.Msg("letter.error.developer"))
	}
	if r.Address = problems.Optional("address", r.Address, maxAddressLen); r.Address != "" {
		if parsed, err := netmail.ParseAddress(r.Address); err != nil || parsed.Address != r.Address || domainOf(r.Address) == "" {
			problems.Add("address", models.Msg("mail.error.address"))
		} else {
			// One spelling of the domain, or another would get round a refusal.
			r.Address = r.Address[:strings.LastIndex(r.Address, "@")+1] + domainOf(r.Address)
		}
	}
	return r, problems.Err()
}

// domainOf is in the form that blocks are matched in. It is empty for no address.
func domainOf(address string) string {
	domain := address[strings.LastIndex(address, "@")+1:]
	if strings.ContainsAny(domain, "/?#%[") {
		return ""
	}
	return policies.PeerDomain("//" + domain)
}

func (s *Service) store(tx *database.Tx, actor models.Actor, row *models.Letter) error {
	if _, err := s.authorize(tx, actor); err != nil {
		return err
	}
	if _, err := findings.Find(tx, row.FindingID); err != nil {
		return err
	}
	if err := cmp.Or(checkAddress(tx, row.Address), checkFirstToAddress(tx, *row), checkDailyCaps(tx, row.Address), checkRoom(tx, row.FindingID)); err != nil {
		return err
	}
	return tx.Create(row).Error
}

// mail sends a message and has its outcome recorded, even if whoever asked has gone away meanwhile.
func (s *Service) mail(
	ctx context.Context, id models.ID, message mail.Message, record func(tx *database.Tx, row *models.Letter, failed bool) error,
) (models.Letter, error) {
	ctx = context.WithoutCancel(ctx)
	sending, cancel := context.WithTimeout(ctx, mailTimeout)
	defer cancel()
	outcome := models.TaskResult{Task: models.TaskMail}
	if failure := s.Mail.Sender.Send(sending, message); failure != nil {
		outcome.Failure = failure.Error()
	}
	row, err := database.Change(ctx, s.DB, func(tx *database.Tx) (models.Letter, error) {
		row, err := database.One[models.Letter](tx.Where("id = ?", id))
		if err != nil {
			return row, err
		}
		row.Problem = outcome.Failure
		err = record(tx, &row, outcome.Failure != "")
		return row, err
	})
	return row, cmp.Or(err, s.Mail.Jobs.RecordResult(ctx, outcome))
}

// noteMailed records a letter's mail. One that went takes the place of earlier tries that failed.
func (s *Service) noteMailed(tx *database.Tx, by models.ID, row *models.Letter, failed bool) error {
	if failed {
		row.State = models.LetterFailed
		return tx.Save(row).Error
	}
	tries := toAddress(tx, row.Address).Where("finding_id = ? AND state = ?", row.FindingID, models.LetterFailed)
	if err := tries.Update("link_ended", true).Error; err != nil {
		return err
	}
	return s.noteSent(tx, by, row, models.LetterMailed)
}

// noteSent starts the public clock, once.
func (s *Service) noteSent(tx *database.Tx, by models.ID, row *models.Letter, state models.LetterState) error {
	if row.SentAt != nil {
		return nil
	}
	row.State, row.SentAt, row.Problem = state, &tx.Now, ""
	return s.saveAndAnnounce(tx, by, *row, models.EntryLetterSent)
}

func (s *Service) saveAndAnnounce(tx *database.Tx, by models.ID, row models.Letter, entry models.EntryKind) error {
	if err := tx.Save(&row).Error; err != nil {
		return err
	}
	if err := ledger.Append(tx, entry, by, row.FindingID, ledger.Details{"letter": string(row.ID)}); err != nil {
		return err
	}
	return s.Findings.Announce(tx, row.FindingID)
}

// MarkSent records that the actor has delivered a letter by hand.
func (s *Service) MarkSent(ctx context.Context, actor models.Actor, id models.ID) (Letter, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Letter, error) {
		row, err := s.find(tx, actor, id)
		switch {
		case err != nil:
			return Letter{}, err
		case row.SentAt == nil && row.LinkEnded:
			return Letter{}, models.Conflict(models.Msg("letter.error.ended"))
		case stateOf(row, tx.Now) == models.LetterSending:
			return Letter{}, models.Conflict(models.Msg("letter.state.sending"))
		}
		err = s.noteSent(tx, actor.ID, &row, models.LetterHanded)
		return s.view(row, tx.Now), err
	})
}

// EndLink stops a letter's link from taking answers. That it was sent stays public.
func (s *Service) EndLink(ctx context.Context, actor models.Actor, id models.ID) (Letter, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Letter, error) {
		row, err := s.find(tx, actor, id)
		if err != nil || row.LinkEnded {
			return s.view(row, tx.Now), err
		}
		if row.LinkEnded = true; row.SentAt == nil {
			return s.view(row, tx.Now), tx.Save(&row).Error
		}
		return s.view(row, tx.Now), s.saveAndAnnounce(tx, actor.ID, row, models.EntryLetterEnded)
	})
}
