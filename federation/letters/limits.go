package letters

import (
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// The caps that keep an instance from being used to pester. Reminders and failed mail count too.
const (
	maxPerDay           = 20
	maxPerAddressPerDay = 5
	day                 = 24 * time.Hour
)

func toAddress(tx *database.Tx, address string) *gorm.DB {
	return tx.Model(&models.Letter{}).Where("address <> '' AND lower(address) = lower(?)", address)
}

// checkAddress refuses mail to a blocked domain, and to a reader who has said no.
func checkAddress(tx *database.Tx, address string) error {
	if blocked, err := policies.PeerBlocked(tx, domainOf(address)); err != nil {
		return err
	} else if blocked {
		return models.Invalid("address", models.Msg("letter.error.blocked"))
	}
	if refused, err := database.Exists(toAddress(tx, address).Where("mail_refused")); !refused {
		return err
	}
	return models.Conflict(models.Msg("letter.error.refused"))
}

// checkFirstToAddress refuses a second mail about the same finding, unless the first failed.
func checkFirstToAddress(tx *database.Tx, row models.Letter) error {
	earlier, err := database.All[models.Letter](toAddress(tx, row.Address).Where("finding_id = ?", row.FindingID))
	mailed := func(l models.Letter) bool {
		return l.State == models.LetterMailed || stateOf(l, tx.Now) == models.LetterSending
	}
	if slices.ContainsFunc(earlier, mailed) {
		return models.Conflict(models.Msg("letter.error.twice"))
	}
	return err
}

func checkDailyCaps(tx *database.Tx, address string) error {
	if err := checkCap(tx, tx.Model(&models.Letter{}), maxPerDay, "letter.error.daily"); err != nil {
		return err
	}
	return checkCap(tx, toAddress(tx, address), maxPerAddressPerDay, "letter.error.daily_address")
}

func checkCap(tx *database.Tx, letters *gorm.DB, limit int, refusal models.Key) error {
	since := tx.Now.Add(-day)
	rows, err := database.All[models.Letter](letters.Where("created_at > ? OR reminder_tried_at > ?", since, since))
	if err != nil || len(rows) < limit {
		return err
	}
	wait := day
	for _, row := range rows {
		if row.ReminderTriedAt != nil {
			row.CreatedAt = *row.ReminderTriedAt
		}
		wait = min(wait, row.CreatedAt.Sub(since))
	}
	return models.RateLimited(models.Msg(refusal).Int("limit", limit), wait)
}

func checkRoom(tx *database.Tx, finding models.ID) error {
	written, err := database.Count(tx.Model(&models.Letter{}).Where("finding_id = ?", finding).Where(notDiscarded))
	if written >= models.MaxLetters {
		return models.Conflict(models.Msg("letter.error.too_many").Int("limit", models.MaxLetters))
	}
	return err
}
