package mail

import (
	"cmp"
	"context"
	"net/mail"
	"time"

	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
)

const (
	linkLife = 2 * time.Hour
	// linkPause keeps the instance from being used to flood an address.
	linkPause = 5 * time.Minute
)

// Paths of the pages that mail links to.
const (
	ConfirmPath     = "/mail/confirm/"
	UnsubscribePath = "/mail/unsubscribe/"
	ResetPath       = "/reset/"
)

// Service keeps members' addresses and mails them.
type Service struct {
	DB       *database.DB
	Jobs     *jobs.Queue
	Site     models.Site
	Accounts *accounts.Service
	// Sender is nil on an instance that sends no mail.
	Sender *Sender
}

// Settings are a member's own.
type Settings struct {
	Available bool                 `json:"available" doc:"The operator has set up mail."`
	Address   string               `json:"address,omitempty"`
	Confirmed bool                 `json:"confirmed"`
	Frequency models.MailFrequency `json:"frequency"`
}

// Change sets a member's address and how often it is written to.
type Change struct {
	Address         string               `json:"address" doc:"Empty to remove it."`
	Frequency       models.MailFrequency `json:"frequency,omitempty" doc:"at_once, daily (the default) or never."`
	CurrentPassword string               `json:"current_password,omitempty" doc:"Needed for a new address, which could reset the password."`
}

// Settings is the actor's address, if they gave one.
func (s *Service) Settings(ctx context.Context, actor models.Actor) (Settings, error) {
	if !actor.SignedIn() {
		return Settings{}, models.Unauthenticated()
	}
	box := models.Mailbox{MemberID: actor.ID, Frequency: models.MailDaily}
	err := s.DB.Read(ctx).Find(&box).Error
	return Settings{Available: s.Sender != nil, Address: box.Address, Confirmed: box.Confirmed, Frequency: box.Frequency}, err
}

// Change stores the actor's settings. A new address is sent nothing but a link to confirm it.
func (s *Service) Change(ctx context.Context, actor models.Actor, change Change) (Settings, error) {
	before, err := s.Settings(ctx, actor)
	if err != nil {
		return before, err
	}
	if change, err = s.check(change); err != nil {
		return before, err
	}
	if change.Address != "" && change.Address != before.Address {
		if err := s.Accounts.Confirm(ctx, actor, change.CurrentPassword); err != nil {
			return before, err
		}
	}
	if err := s.DB.Write(ctx, func(tx *database.Tx) error { return s.store(tx, actor.ID, change) }); err != nil {
		return before, err
	}
	return s.Settings(ctx, actor)
}

func (s *Service) check(change Change) (Change, error) {
	var problems models.Problems
	change.Frequency = cmp.Or(change.Frequency, models.MailDaily)
	models.OneOf(&problems, "frequency", change.Frequency, models.MailFrequencies())
	if change.Address = problems.Optional("address", change.Address, 254); change.Address == "" {
		return change, problems.Err()
	}
	if s.Sender == nil {
		return change, models.Conflict(models.Msg("mail.error.unavailable"))
	}
	if parsed, err := mail.ParseAddress(change.Address); err != nil || parsed.Address != change.Address {
		problems.Add("address", models.Msg("mail.error.address"))
	}
	return change, problems.Err()
}

func (s *Service) store(tx *database.Tx, member models.ID, change Change) error {
	key, _ := accounts.NewSecret()
	box := models.Mailbox{MemberID: member, UnsubscribeKey: key}
	if err := tx.Find(&box).Error; err != nil {
		return err
	}
	moved := box.Address != change.Address
	if moved {
		box.Address, box.Confirmed, box.LinkHash, box.UnsubscribeKey = change.Address, false, "", key
	}
	box.Frequency, box.NotifiedThrough = change.Frequency, tx.Now
	if wait := box.LinkAskedAt.Add(linkPause).Sub(tx.Now); box.Address == "" || box.Confirmed || wait > 0 && !moved {
		return tx.Save(&box).Error
	} else if wait > 0 {
		return models.RateLimited(models.Msg("mail.error.too_soon"), wait)
	}
	return s.askForLink(tx, box, models.LinkConfirm)
}

// Unsubscribe stops notifications to whoever holds the key. Password resets still work.
func (s *Service) Unsubscribe(ctx context.Context, key string) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return database.Affected(tx.Model(&models.Mailbox{}).Where("unsubscribe_key = ?", models.ID(key)).Update("frequency", models.MailNever))
	})
}
