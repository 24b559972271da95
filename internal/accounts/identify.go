package accounts

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Identify is the actor behind a secret. An empty, unknown or expired secret gives a visitor.
func (s *Service) Identify(ctx context.Context, kind models.LoginKind, secret string) (models.Actor, error) {
	visitor := models.Actor{Role: models.RoleVisitor}
	if secret == "" {
		return visitor, nil
	}
	tx := s.db.Read(ctx)
	var rows []struct {
		models.Member
		LoginID        models.ID
		Scope          models.TokenScope
		CharterVersion int
	}
	err := validLogin(tx, kind, secret).
		Joins("JOIN members ON members.id = logins.member_id CROSS JOIN instance").
		Select("members.*, logins.id AS login_id, logins.scope, instance.charter_version").Scan(&rows).Error
	if err != nil || len(rows) == 0 {
		return visitor, err
	}
	row := rows[0]
	actor := row.Actor(tx.Now)
	actor.Login, actor.Scope, actor.CharterVersion = row.LoginID, row.Scope, row.CharterVersion
	if today := Day(tx.Now); row.ActiveOn.Before(today) {
		err = s.db.Write(ctx, func(tx *database.Tx) error {
			return tx.Model(&models.Member{}).Where("id = ?", actor.ID).Update("active_on", today).Error
		})
	}
	return actor, err
}

// Day is the start of a time's day in UTC, which is as exactly as activity is recorded.
func Day(at time.Time) time.Time { return at.Truncate(24 * time.Hour) }

func validLogin(tx *database.Tx, kind models.LoginKind, secret string) *gorm.DB {
	return tx.Model(&models.Login{}).Where("logins.secret_hash = ? AND logins.kind = ?", HashSecret(secret), kind).
		Where("(logins.expires_at IS NULL OR logins.expires_at > ?)", tx.Now)
}
