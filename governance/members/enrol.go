package members

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"auditorium/governance/ledger"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies/charter"
)

// foundingPeriod is how long after set-up those who join are established at once.
const foundingPeriod = 14 * 24 * time.Hour

// Newcomer is the account that someone asks for.
type Newcomer struct {
	Handle   string `json:"handle"`
	Password string `json:"password"`
}

// Welcome holds a new account's secrets, which are shown once.
type Welcome struct {
	ID     models.ID `json:"id"`
	Handle string    `json:"handle"`
	// Secret is that of the login which was asked for.
	Secret        string   `json:"token"`
	RecoveryCodes []string `json:"recovery_codes"`
}

// Add is the operator's way to admit people. It adds all of them or none.
// With LoginLink, a handle that exists gets a fresh link, which is how the operator lets someone back in.
func (s *Service) Add(ctx context.Context, handles []string, kind models.LoginKind) ([]Welcome, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) ([]Welcome, error) {
		rules, err := s.Policy.Current(tx)
		if err != nil {
			return nil, err
		}
		if rules.Version == 0 {
			return nil, models.Conflict(models.Msg("member.error.not_set_up"))
		}
		welcomes := make([]Welcome, len(handles))
		for i, handle := range handles {
			if welcomes[i], err = addOne(tx, rules.Charter, handle, kind); err != nil {
				return nil, err
			}
		}
		return welcomes, nil
	})
}

func addOne(tx *database.Tx, rules charter.Charter, handle string, kind models.LoginKind) (Welcome, error) {
	entry := models.EntrySignInLinkIssued
	member, err := accounts.ByHandle(tx, handle)
	if kind != models.LoginLink || models.IsKind(err, models.KindNotFound) {
		entry = models.EntryMemberAdded
		member, err = enrol(tx, rules, models.Member{Handle: handle, Role: models.RoleMember})
	}
	if err != nil {
		return Welcome{}, err
	}
	if err := ledger.Append(tx, entry, models.Operator, member.ID, nil); err != nil {
		return Welcome{}, err
	}
	return issueFirstLogin(tx, rules, member, nil, kind)
}

// checkAndHash checks a newcomer and hashes their password, which is too slow to do in a transaction.
func (s *Service) checkAndHash(ctx context.Context, problems *models.Problems, newcomer Newcomer) (models.Member, *accounts.Wrapping, error) {
	member := models.Member{Role: models.RoleMember, Handle: checkNewHandle(problems, "handle", newcomer.Handle)}
	accounts.CheckPassword(problems, newcomer.Password)
	err := problems.Err()
	if err == nil {
		member.PasswordHash, err = s.Accounts.HashPassword(ctx, newcomer.Password)
	}
	if err != nil {
		return member, nil, err
	}
	wrapping, err := s.Accounts.NewWrapping(ctx, newcomer.Password)
	return member, &wrapping, err
}

// isReserved reports whether a handle looks like a word that stands in a byline for someone who is not named.
func isReserved(handle string) bool {
	words := []string{"anónima", "anonima", "anonimo"}
	for _, language := range i18n.Languages() {
		words = append(words, language.Print(models.Msg("ui.byline.anonymous")))
	}
	handle = strings.Trim(handle, "_-.")
	return slices.ContainsFunc(words, func(word string) bool {
		return accounts.HandleKey(word) == accounts.HandleKey(handle) || accounts.HandleLook(word) == accounts.HandleLook(handle)
	})
}

// requireDistinct refuses a new handle that is another's, or that could be taken for another's.
func requireDistinct(tx *database.Tx, member models.Member) error {
	keys, err := database.Column[string](tx.Model(&models.Member{}).Where("handle_key = ? OR handle_look = ?", member.HandleKey, member.HandleLook), "handle_key")
	if err != nil || len(keys) == 0 {
		return err
	}
	refusal := models.Msg("member.error.handle_alike", "handle", member.Handle)
	if slices.Contains(keys, member.HandleKey) {
		refusal.Key = "member.error.handle_taken"
	}
	return &models.Error{Kind: models.KindConflict, Message: refusal, Fields: []models.FieldError{{Field: "handle", Message: refusal}}}
}

// checkNewHandle is for new accounts alone: one that already has a reserved handle keeps it.
func checkNewHandle(problems *models.Problems, field, handle string) string {
	handle = accounts.CheckHandle(problems, field, handle)
	if isReserved(handle) {
		problems.Add(field, models.Msg("member.error.handle_reserved"))
	}
	return handle
}

// enrol stores an account, given its handle, role, password hash and any state but active.
func enrol(tx *database.Tx, rules charter.Charter, member models.Member) (models.Member, error) {
	var problems models.Problems
	member.Handle = checkNewHandle(&problems, "handle", member.Handle)
	if err := problems.Err(); err != nil {
		return member, err
	}
	member.HandleKey, member.HandleLook = accounts.HandleKey(member.Handle), accounts.HandleLook(member.Handle)
	if err := requireDistinct(tx, member); err != nil {
		return member, err
	}
	member.ID, member.State = models.NewID(), cmp.Or(member.State, models.MemberActive)
	if err := startTenure(tx, rules, &member); err != nil {
		return member, err
	}
	return member, tx.Create(&member).Error
}

func startTenure(tx *database.Tx, rules charter.Charter, member *models.Member) error {
	instance, err := database.Instance(tx)
	if err != nil {
		return err
	}
	member.JoinedAt, member.EstablishedAt, member.ActiveOn = tx.Now, tx.Now, accounts.Day(tx.Now)
	if tx.Now.After(instance.SetUpAt.Add(foundingPeriod)) {
		member.EstablishedAt = tx.Now.Add(rules.Membership.Tenure.Std())
	}
	return nil
}

// issueFirstLogin issues a first login and, to an account with a password to lose, recovery codes.
// A member who comes with a password starts with the lock, if the charter says so. A practitioner keeps no history.
func issueFirstLogin(tx *database.Tx, rules charter.Charter, member models.Member, lock *accounts.Wrapping, kind models.LoginKind) (Welcome, error) {
	if !rules.Membership.StartLocked || member.Role != models.RoleMember {
		lock = nil
	}
	w := Welcome{ID: member.ID, Handle: member.Handle}
	var err error
	w.Secret, w.RecoveryCodes, err = accounts.Enrol(tx, member, kind, lock)
	return w, err
}

// ApplyTenure moves the day on which newcomers will be established. Those who already are stay so.
func ApplyTenure(tx *database.Tx, tenure charter.Duration) error {
	waiting, err := database.All[models.Member](tx.Where("established_at > ?", tx.Now))
	if err != nil {
		return err
	}
	for _, member := range waiting {
		if err := tx.Model(&member).Update("established_at", member.JoinedAt.Add(tenure.Std())).Error; err != nil {
			return err
		}
	}
	return nil
}
