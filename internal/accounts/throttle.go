package accounts

import (
	"context"
	"time"

	"auditorium/internal/database"
	"auditorium/models"
)

const (
	maxAttempts   = 10
	attemptWindow = 15 * time.Minute
)

// countAttempt counts a guess before it is checked, so that guesses made at once cannot slip past the limit.
// It counts by account and not by address, since a whole class may share one address and none is stored.
func (s *Service) countAttempt(ctx context.Context, target string) error {
	return s.db.Write(ctx, func(tx *database.Tx) error {
		attempt := models.SignInAttempt{TargetHash: HashSecret(target), ResetsAt: tx.Now.Add(attemptWindow)}
		if err := tx.Where("resets_at > ?", tx.Now).Find(&attempt).Error; err != nil {
			return err
		}
		if attempt.Attempts >= maxAttempts {
			wait := attempt.ResetsAt.Sub(tx.Now)
			return models.RateLimited(models.Msg("account.error.throttled").Count(int(wait/time.Minute)+1), wait)
		}
		attempt.Attempts++
		return tx.Save(&attempt).Error
	})
}

func forgetAttempts(tx *database.Tx, target string) error {
	return tx.Delete(&models.SignInAttempt{TargetHash: HashSecret(target)}).Error
}
