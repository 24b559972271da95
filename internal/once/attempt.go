package once

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/internal/database"
	"auditorium/models"
)

// Attempt is the one request that may carry out a submission.
type Attempt struct {
	store *Store
	key   Key
	row   models.Submission
	// ctx outlasts the connection.
	ctx      context.Context
	ended    chan struct{}
	acted    atomic.Bool
	response *echo.Response
	recorder *recorder
	kept     *Answer
	owner    models.Actor
}

// claim gives nil if another request has just claimed the submission.
func (s *Store) claim(ctx context.Context, key Key) (*Attempt, error) {
	a := &Attempt{store: s, key: key, ctx: context.WithoutCancel(ctx), ended: make(chan struct{})}
	claimed, err := database.Change(database.KeyedBy(a.ctx, key.series()), s.DB, func(tx *database.Tx) (bool, error) {
		// A stalled attempt notes its change under another key. The row's lock puts that before this reading, or after the claim.
		if _, err := find(tx.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate}), key, tx.Now); !errors.Is(err, errAbsent) {
			return false, err
		}
		a.row = models.Submission{
			ID: hash(key.Name), Series: key.series(), Attempt: models.NewID(),
			BusyUntil: new(tx.Now.Add(lease)), ExpiresAt: expiry(tx),
		}
		return true, replace(tx, a.row)
	})
	if !claimed {
		return nil, err
	}
	go a.showLife()
	return a, nil
}

func (k Key) series() string { return hash(cmp.Or(k.Series, k.Name)) }

// expiry is coarse, so that the table is no record of when a member acted.
func expiry(tx *database.Tx) time.Time { return tx.Now.Truncate(time.Hour).Add(memory + time.Hour) }

func replace(tx *database.Tx, row models.Submission) error {
	if err := tx.Where("id = ?", row.ID).Delete(&models.Submission{}).Error; err != nil {
		return err
	}
	return tx.Create(&row).Error
}

func (a *Attempt) own(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Submission{}).Where("id = ? AND attempt = ?", a.row.ID, a.row.Attempt)
}

// overtaken reports whether the attempt stalled for so long that a repeat took its place.
func (a *Attempt) overtaken(tx *database.Tx) (bool, error) {
	return database.Exists(tx.Model(&models.Submission{}).Where("id = ? AND attempt <> ?", a.row.ID, a.row.Attempt))
}

func (a *Attempt) showLife() {
	for {
		select {
		case <-a.ended:
			return
		case <-time.After(lease / 3):
			a.write(func(tx *database.Tx) error {
				return a.own(tx).Where("busy_until IS NOT NULL").Update("busy_until", tx.Now.Add(lease)).Error
			})
		}
	}
}

// write only logs a failure: the lease then runs out, as after a crash.
func (a *Attempt) write(change func(tx *database.Tx) error) {
	if err := a.store.DB.Write(database.KeyedBy(models.WithoutActor(a.ctx), a.key.series()), change); err != nil {
		a.store.Log.ErrorContext(a.ctx, "a submission was not recorded", "error", err)
	}
}

// Watch records the request's answer, and lets its work go on if the sender hangs up, as a browser does at a second tap.
func (a *Attempt) Watch(c echo.Context) {
	a.response = c.Response()
	a.recorder = &recorder{ResponseWriter: a.response.Writer}
	a.response.Writer = a.recorder
	c.SetRequest(c.Request().WithContext(database.WithEachWrite(a.ctx, a.noteChange)))
}

// noteChange commits with the change itself, so that not even a crash lets it be made twice.
func (a *Attempt) noteChange(tx *database.Tx) error {
	a.acted.Store(true)
	noted := a.own(tx).Update("acted", true)
	if noted.Error != nil || noted.RowsAffected > 0 {
		return noted.Error
	}
	overtaken, err := a.overtaken(tx)
	if overtaken {
		return models.Conflict(models.Msg("once.answer_lost"))
	}
	return err
}

// Acted reports whether the request has changed anything.
func (a *Attempt) Acted() bool { return a.acted.Load() }

// Keep has End store the answer for the sign-in that it was given to, with a digest of whatever in the request was too
// long for the Key. An answer that only showed something, such as a preview, is made anew each time.
func (a *Attempt) Keep(owner models.Actor, request Digest) {
	if a.response.Status == http.StatusOK && !a.Acted() {
		return
	}
	a.owner, a.kept = owner, &Answer{Status: a.response.Status, Header: a.response.Header().Clone(), Body: a.recorder.body, Request: request}
}

// Body is the answer so far.
func (a *Attempt) Body() []byte { return a.recorder.body }

// End lets repeats go on. Unless the answer was kept, the next of them is carried out as a new submission.
func (a *Attempt) End() {
	defer close(a.ended)
	if a.kept == nil {
		a.write(func(tx *database.Tx) error { return a.own(tx).Delete(&models.Submission{}).Error })
		return
	}
	row := a.row
	row.BusyUntil, row.Acted, row.MemberID, row.LoginID = nil, true, a.owner.ID, a.owner.Login
	if !a.recorder.overflowed {
		row.Answer = seal(a.kept, a.key)
	}
	a.write(func(tx *database.Tx) error {
		overtaken, err := a.overtaken(tx)
		if overtaken || err != nil {
			return err
		}
		// The account may have been erased while the request ran.
		lasts, err := loginLasts(tx, row.LoginID)
		if err != nil {
			return err
		}
		if !lasts {
			row.MemberID, row.LoginID, row.Answer = "", "", nil
		}
		if err := tx.Where("series = ? AND busy_until IS NULL", row.Series).Delete(&models.Submission{}).Error; err != nil {
			return err
		}
		row.ExpiresAt = expiry(tx)
		return replace(tx, row)
	})
}
