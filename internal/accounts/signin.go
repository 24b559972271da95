package accounts

import (
	"context"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// How long a browser stays signed in, and a one-time link works.
const (
	BrowserLife = 30 * 24 * time.Hour
	linkLife    = 7 * 24 * time.Hour
)

// SignInLinkPath is the page that redeems a one-time link.
func SignInLinkPath(secret string) string { return "/sign-in/" + secret }

// SignIn exchanges a handle and password for the secret of a new login: a browser's, or an API token.
func (s *Service) SignIn(ctx context.Context, kind models.LoginKind, handle, password string) (string, error) {
	member, err := s.authenticate(ctx, handle, password)
	if err != nil {
		return "", err
	}
	rows, err := keysOf(s.db.Read(ctx), member.ID)
	if err != nil {
		return "", err
	}
	key, err := s.openByPassword(ctx, rows.current(), password)
	if err != nil {
		return "", err
	}
	return database.Change(ctx, s.db, func(tx *database.Tx) (string, error) {
		// The password may have been changed, or the account erased, while it was being checked.
		if err := database.Require(tx.Model(&models.Member{}).Where("id = ? AND password_hash = ?", member.ID, member.PasswordHash)); err != nil {
			return "", models.IfNotFound(err, wrong("password", models.Msg("account.error.sign_in")))
		}
		return issueWithKey(tx, member.ID, kind, key)
	})
}

// RedeemLink exchanges a one-time link's secret for that of a new login.
func (s *Service) RedeemLink(ctx context.Context, kind models.LoginKind, secret string) (string, error) {
	return database.Change(ctx, s.db, func(tx *database.Tx) (string, error) {
		link, err := database.One[models.Login](validLogin(tx, models.LoginLink, secret))
		if models.IsKind(err, models.KindNotFound) {
			return "", &models.Error{Kind: models.KindNotFound, Message: models.Msg("account.error.link")}
		} else if err != nil {
			return "", err
		}
		if err := tx.Delete(&link).Error; err != nil {
			return "", err
		}
		// A link is for one who has lost their password, and could not otherwise set another.
		if err := tx.Model(&models.Member{ID: link.MemberID}).Update("password_hash", "").Error; err != nil {
			return "", err
		}
		return Issue(tx, link.MemberID, kind)
	})
}

// SignOut ends the login that the actor came with.
func (s *Service) SignOut(ctx context.Context, actor models.Actor) error {
	return s.RevokeLogin(ctx, actor, actor.Login)
}

// Issue makes a login with every ability of its member, and returns its secret. It does not open their lock.
func Issue(tx *database.Tx, member models.ID, kind models.LoginKind) (string, error) {
	return issueWithKey(tx, member, kind, sealing.Key{})
}

func issueWithKey(tx *database.Tx, member models.ID, kind models.LoginKind, key sealing.Key) (string, error) {
	_, secret, err := issue(tx, models.Login{MemberID: member, Kind: kind, Scope: models.ScopeFull}, key)
	return secret, err
}

func issue(tx *database.Tx, login models.Login, key sealing.Key) (models.Login, string, error) {
	secret, hash := NewSecret()
	if login.Scope != models.ScopeFull && login.Scope != models.ScopeRead {
		key = key.GuidanceOnly()
	}
	login.ID, login.SecretHash, login.KeyWrap = models.NewID(), hash, key.Wrap(loginSecret(secret))
	switch login.Kind {
	case models.LoginBrowser:
		login.ExpiresAt = new(tx.Now.Add(BrowserLife))
	case models.LoginLink:
		login.ExpiresAt = new(tx.Now.Add(linkLife))
	case models.LoginToken: // It lasts until it is revoked.
	}
	err := tx.Create(&login).Error
	return login, secret, err
}

func (s *Service) authenticate(ctx context.Context, handle, password string) (models.Member, error) {
	target := "password " + HandleKey(handle)
	if err := s.countAttempt(ctx, target); err != nil {
		return models.Member{}, err
	}
	member, err := ByHandle(s.db.Read(ctx), handle)
	if err != nil && !models.IsKind(err, models.KindNotFound) {
		return models.Member{}, err
	}
	if right, err := s.matches(ctx, member.PasswordHash, password); err != nil {
		return models.Member{}, err
	} else if !right {
		return models.Member{}, wrong("password", models.Msg("account.error.sign_in"))
	}
	return member, s.db.Write(ctx, func(tx *database.Tx) error { return forgetAttempts(tx, target) })
}

func wrong(field string, m models.Message) error {
	return &models.Error{Kind: models.KindUnauthenticated, Message: m, Fields: []models.FieldError{{Field: field, Message: m}}}
}

// Prune removes logins and counts of attempts that have run out.
func (s *Service) Prune(ctx context.Context) error {
	return s.db.Write(ctx, func(tx *database.Tx) error {
		if err := tx.Where("expires_at <= ?", tx.Now).Delete(&models.Login{}).Error; err != nil {
			return err
		}
		return tx.Where("resets_at <= ?", tx.Now).Delete(&models.SignInAttempt{}).Error
	})
}
