// Package usage rations the model back ends, and keeps the state of each: paused or not, answering or not.
package usage

import (
	"context"
	"time"

	"gorm.io/gorm/clause"

	"auditorium/audit/backends"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

const day = 24 * time.Hour

// choresPerRun covers what Open WebUI asks for after a message: a title, tags and follow-up questions.
const choresPerRun = 3

// Meter stands between members and the back ends.
type Meter struct {
	DB       *database.DB
	Policy   *policies.Policy
	Registry *backends.Registry
}

// Spend counts one run of so many outputs. It refuses when the charter does not let the actor run models, the back end
// is unknown or paused, or the actor's quota or the instance's cap is used up for the day.
func (m *Meter) Spend(tx *database.Tx, actor models.Actor, backend string, outputs int) error {
	return m.spend(tx, actor, backend, outputs, false)
}

// SpendOnChore is Spend for a title or the like, which a chat app asks for by itself. A few come free with each of the
// day's runs, and still count towards the instance's cap.
func (m *Meter) SpendOnChore(tx *database.Tx, actor models.Actor, backend string) error {
	return m.spend(tx, actor, backend, 1, true)
}

func (m *Meter) spend(tx *database.Tx, actor models.Actor, backend string, outputs int, chore bool) error {
	if err := tx.RequireExclusive(); err != nil {
		return err
	}
	rules, err := m.Policy.Authorize(tx, actor, charter.RunModels, policies.Subject{})
	if err != nil {
		return err
	}
	if _, err := m.Available(tx, backend); err != nil {
		return err
	}
	own, total, err := usedToday(tx, actor)
	if err != nil {
		return err
	}
	switch quota := rules.Content.RunsPerDay; {
	case chore && own.Chores < choresPerRun*own.Runs:
		own.Chores++
	case own.Runs >= quota:
		return models.RateLimited(models.Msg("backend.error.quota").Count(quota), untilTomorrow(tx))
	default:
		own.Runs++
	}
	return m.count(tx, own, total, outputs)
}

func untilTomorrow(tx *database.Tx) time.Duration { return tx.Now.Truncate(day).Add(day).Sub(tx.Now) }

// count adds outputs to a member's use, unless that would take everyone's total past the cap.
func (m *Meter) count(tx *database.Tx, own models.DailyUsage, total, outputs int) error {
	if dailyCap := m.Registry.DailyCap(); total+outputs > dailyCap {
		return models.RateLimited(models.Msg("backend.error.cap").Int("limit", dailyCap), untilTomorrow(tx))
	}
	own.Outputs += outputs
	return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&own).Error
}

// Available is the back end of that name, unless there is none or it is paused.
func (m *Meter) Available(tx *database.Tx, name string) (backends.Backend, error) {
	backend, found := m.Registry.Find(name)
	if !found {
		return backend, models.Invalid("backend", models.Msg("backend.error.unknown"))
	}
	state, err := State(tx, name)
	if err == nil && state.Paused {
		err = models.Conflict(models.Msg("backend.error.paused", "backend", backend.Label))
	}
	return backend, err
}

// RunsLeft is what remains of the actor's quota today.
func (m *Meter) RunsLeft(tx *database.Tx, actor models.Actor) (int, error) {
	rules, err := m.Policy.For(tx, actor)
	if err != nil {
		return 0, err
	}
	own, _, err := usedToday(tx, actor)
	return max(rules.Content.RunsPerDay-own.Runs, 0), err
}

// Forget deletes the counts of earlier days, which would otherwise record when each member was active.
func (m *Meter) Forget(ctx context.Context) error {
	return m.DB.Write(ctx, func(tx *database.Tx) error {
		return tx.Where("day < ?", today(tx)).Delete(&models.DailyUsage{}).Error
	})
}

// usedToday is the actor's own use, and the number of outputs that everyone has asked for.
func usedToday(tx *database.Tx, actor models.Actor) (own models.DailyUsage, total int, err error) {
	own = models.DailyUsage{Day: today(tx), MemberID: actor.ID}
	if err := tx.Where("day = ? AND member_id = ?", own.Day, actor.ID).Find(&own).Error; err != nil {
		return own, 0, err
	}
	err = tx.Model(&models.DailyUsage{}).Where("day = ?", own.Day).Select("coalesce(sum(outputs), 0)").Scan(&total).Error
	return own, total, err
}

func today(tx *database.Tx) string { return tx.Now.Format(time.DateOnly) }
