package replies

import (
	"context"

	"auditorium/internal/database"
	"auditorium/models"
)

const (
	// dailyBytes bounds what one server can make this one store in a day.
	dailyBytes = 128 << 20
	// rowBytes is what a reply costs beside its words.
	rowBytes = 1 << 10
)

// charge counts replies against their server's allowance, and refuses those that are past it until the next day.
func charge(tx *database.Tx, domain string, bytes int) error {
	renewal := tx.Now.Truncate(day).Add(day)
	var used int64
	err := tx.Raw(`INSERT INTO reply_allowances (domain, renews_at, used) VALUES (?, ?, ?)
		ON CONFLICT (domain, renews_at) DO UPDATE SET used = reply_allowances.used + excluded.used RETURNING used`,
		domain, renewal, bytes).Scan(&used).Error
	if err == nil && used > dailyBytes {
		return models.RateLimited(models.Msg("outside.error.allowance").Int("megabytes", dailyBytes>>20), renewal.Sub(tx.Now))
	}
	return err
}

// Prune forgets the allowances of days that have passed.
func (s *Service) Prune(ctx context.Context) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return tx.Exec("DELETE FROM reply_allowances WHERE renews_at <= ?", tx.Now).Error
	})
}
