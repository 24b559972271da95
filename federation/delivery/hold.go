package delivery

import (
	"context"
	"errors"
	"maps"
	"slices"

	"auditorium/internal/database"
	"auditorium/models"
)

// Hold keeps every delivery that is queued so far from being sent, until Release. Those queued later go out as usual.
//
// It is for a restore, which brings back no jobs, and so it also ends their leases.
func Hold(tx *database.Tx) error {
	if err := tx.Model(&models.Delivery{}).Where("NOT held").Update("held", true).Error; err != nil {
		return err
	}
	return tx.Model(&models.Peer{}).Where("lease IS NOT NULL").Updates(map[string]any{"lease": nil, "due_at": tx.Now}).Error
}

// fatalDeaths is how many times in a row a delivery must be cut off on trial. Once or twice may be chance.
const fatalDeaths = 3

// holdFatal composes the next deliveries under a lease one at a time, counting a death against each meanwhile.
// One that keeps killing the process thus ends up held, and the rest go out after the restart.
func (q *Queue) holdFatal(ctx context.Context, lease models.ID) error {
	// The job runs for as long as there are deliveries, so any death finds it running. They take the blame in its place.
	if err := q.jobs.Acquit(ctx); err != nil {
		return err
	}
	peers, err := database.All[models.Peer](q.db.Read(ctx).Where("lease = ?", lease))
	if err != nil {
		return err
	}
	rounds, err := heads(q.db.Read(ctx), peers)
	if err != nil {
		return err
	}
	for _, delivery := range slices.Concat(slices.Collect(maps.Values(rounds))...) {
		mark := func(deaths int) error { // An orderly stop must not leave it held.
			return q.db.Write(context.WithoutCancel(ctx), func(tx *database.Tx) error {
				return tx.Model(&delivery).Updates(map[string]any{"deaths": deaths, "held": deaths >= fatalDeaths}).Error
			})
		}
		if err := mark(delivery.Deaths + 1); err != nil {
			return err
		}
		if compose, known := q.composers[delivery.Kind]; known {
			_, _ = compose(ctx, delivery) // Sending reports a failure.
		}
		if err := errors.Join(mark(0), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// Held counts the deliveries that wait for Release.
func Held(tx *database.Tx) (int, error) {
	return database.Count(tx.Model(&models.Delivery{}).Where("held"))
}

// Release lets the held deliveries be sent, or else drops them, and returns how many there were.
func Release(tx *database.Tx, send bool) (int, error) {
	held := tx.Model(&models.Delivery{}).Where("held")
	if send {
		held = held.Update("held", false)
	} else {
		held = held.Delete(&models.Delivery{})
	}
	return int(held.RowsAffected), held.Error
}
