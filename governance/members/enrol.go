package members

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"time"

	"auditorium/governance/ledger"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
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
	return issueFirstLogin(tx, member, kind)
}

// checkAndHash checks a newcomer and hashes their password, which is too slow to do in a transaction.
func (s *Service) checkAndHash(ctx context.Context, problems *models.Problems, newcomer Newcomer) (models.Member, error) {
	member := models.Member{Role: models.RoleMember, Handle: checkNewHandle(problems, "handle", newcomer.Handle)}
	accounts.CheckPassword(problems, newcomer.Password)
	err := problems.Err()
	if err == nil {
		member.PasswordHash, err = s.Accounts.HashPassword(ctx, newcomer.Password)
	}
	return member, err
}

// reservedHandle matches the words that stand in a byline for someone who is not named, in each language.
var reservedHandle = regexp.MustCompile(`^(anonymous|anonim[oa])$`)

// checkNewHandle is for new accounts alone: one that already has a reserved handle keeps it.
func checkNewHandle(problems *models.Problems, field, handle string) string {
	handle = accounts.CheckHandle(problems, field, handle)
	if reservedHandle.MatchString(strings.Trim(accounts.HandleKey(handle), "_-.")) {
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
	if _, err := accounts.ByHandle(tx, member.Handle); err == nil {
		taken := models.Msg("member.error.handle_taken", "handle", member.Handle)
		return member, &models.Error{Kind: models.KindConflict, Message: taken, Fields: []models.FieldError{{Field: "handle", Message: taken}}}
	} else if !models.IsKind(err, models.KindNotFound) {
		return member, err
	}
	member.ID, member.HandleKey, member.State = models.NewID(), accounts.HandleKey(member.Handle), cmp.Or(member.State, models.MemberActive)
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
func issueFirstLogin(tx *database.Tx, member models.Member, kind models.LoginKind) (Welcome, error) {
	w := Welcome{ID: member.ID, Handle: member.Handle}
	var err error
	w.Secret, w.RecoveryCodes, err = accounts.Enrol(tx, member, kind, nil)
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
