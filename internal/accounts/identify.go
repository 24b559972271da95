package accounts

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// Identify is the actor behind a secret. An empty, unknown or expired secret gives a visitor.
// It puts the keys that the secret opens in the context's keyring.
func (s *Service) Identify(ctx context.Context, kind models.LoginKind, secret string) (models.Actor, error) {
	visitor := models.Actor{Role: models.RoleVisitor}
	if secret == "" {
		return visitor, nil
	}
	tx := s.db.Read(ctx)
	rows, err := database.Scan(validLogin(tx, kind, secret).
		Joins("JOIN members m ON m.id = logins.member_id CROSS JOIN instance LEFT JOIN member_keys k ON k.member_id = m.id").
		Where("m.state <> ?", models.MemberErased).Select(callerColumns), (*caller).places)
	if err != nil || len(rows) == 0 {
		return visitor, err
	}
	row := rows[0]
	actor := row.Actor(tx.Now)
	actor.Login, actor.Scope, actor.CharterVersion = row.LoginID, row.Scope, row.CharterVersion
	keys := slices.DeleteFunc(lists.Map(rows, func(c caller) models.MemberKey { return c.Key }), func(k models.MemberKey) bool { return k.ID == "" })
	actor.Lock = hold(ctx, keys, loginSecret(secret), row.KeyWrap)
	if today := Day(tx.Now); row.ActiveOn.Before(today) {
		err = s.db.Write(database.KeyedBy(models.WithoutActor(ctx), actor.ID), func(tx *database.Tx) error {
			return tx.Model(&models.Member{}).Where("id = ?", actor.ID).Update("active_on", today).Error
		})
	}
	return actor, err
}

// caller is what every request needs to know of whoever makes it.
type caller struct {
	models.Member
	LoginID        models.ID
	Scope          models.TokenScope
	CharterVersion int
	KeyWrap        string
	// Key is one of the member's, of which most have one or none.
	Key models.MemberKey
}

const callerColumns = `m.id, m.handle, m.role, m.state, m.language, m.suspended, m.anonymous_bars, m.established_at, m.moderator_until, m.active_on,
	logins.id, logins.scope, instance.charter_version,
	logins.key_wrap, k.id, k.member_id, coalesce(k.state, ''), coalesce(k.public_key, ''), coalesce(k.successor_wrap, '')`

func (c *caller) places() []any {
	return []any{
		&c.ID, &c.Handle, &c.Role, &c.State, &c.Language, &c.Suspended, &c.AnonymousBars, &c.EstablishedAt, &c.ModeratorUntil, &c.ActiveOn,
		&c.LoginID, &c.Scope, &c.CharterVersion,
		&c.KeyWrap, &c.Key.ID, &c.Key.MemberID, &c.Key.State, &c.Key.PublicKey, &c.Key.SuccessorWrap,
	}
}

// Day is the start of a time's day in UTC, which is as exactly as activity is recorded.
func Day(at time.Time) time.Time { return at.Truncate(24 * time.Hour) }

func validLogin(tx *database.Tx, kind models.LoginKind, secret string) *gorm.DB {
	return tx.Model(&models.Login{}).Where("logins.secret_hash = ? AND logins.kind = ?", HashSecret(secret), kind).
		Where("(logins.expires_at IS NULL OR logins.expires_at > ?)", tx.Now)
}
