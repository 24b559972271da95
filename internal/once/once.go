// Package once carries out a form or an API request one time, however often it is sent and whichever process gets it.
// Repeats are given the first answer, which is kept for a day under a key that the database does not hold.
package once

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

const (
	memory = 24 * time.Hour
	// lease is how long a request may give no sign of life before its process is taken for dead.
	lease = 15 * time.Second
	// A repeat looks for the first answer at intervals that grow from one to the other.
	shortestWait, longestWait = 10 * time.Millisecond, 250 * time.Millisecond
)

// Store remembers submissions.
type Store struct {
	DB  *database.DB
	Log *slog.Logger
	// Stretch hashes a guessable secret as slowly as a password.
	Stretch func(ctx context.Context, secret string, salt []byte) (string, error)
}

// Key identifies a submission.
type Key struct {
	// Name is equal in requests that are the same submission. Only its hash is stored.
	Name string
	// Secret encrypts the answer. It must be too long to guess.
	Secret string
	// Series, if set, groups submissions of which only the latest can be repeated. So yes, no and yes again are three votes.
	Series string
}

// Join makes one text of several, such that no other list gives the same.
func Join(parts ...string) string {
	var joined []byte
	for _, part := range parts {
		joined = fmt.Appendf(joined, "%d:%s", len(part), part)
	}
	return string(joined)
}

// errAbsent says that no request with the key is running or has done anything.
var errAbsent = errors.New("no such submission")

// Begin gives the first answer to a submission, waiting for it if need be, or else an Attempt, which the caller must End.
func (s *Store) Begin(ctx context.Context, key Key) (*Answer, *Attempt, error) {
	for {
		if answer, err := s.await(ctx, key); !errors.Is(err, errAbsent) {
			return answer, nil, err
		}
		if attempt, err := s.claim(ctx, key); attempt != nil || err != nil {
			return nil, attempt, err
		}
	}
}

// Recall is Begin for a request that may be a repeat and nothing else. It gives nil if there is no answer to give.
func (s *Store) Recall(ctx context.Context, key Key) (*Answer, error) {
	answer, err := s.await(ctx, key)
	if errors.Is(err, errAbsent) || models.IsKind(err, models.KindConflict) {
		return nil, nil
	}
	return answer, err
}

func (s *Store) await(ctx context.Context, key Key) (*Answer, error) {
	for wait := shortestWait; ; wait = min(2*wait, longestWait) {
		tx := s.DB.Read(ctx)
		row, err := find(tx.DB, key, tx.Now)
		if err != nil {
			return nil, err
		}
		if !busy(row, tx.Now) {
			return open(tx, row, key)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(wait):
		}
	}
}

func busy(row models.Submission, now time.Time) bool {
	return row.BusyUntil != nil && row.BusyUntil.After(now)
}

// find passes over an attempt that died before it changed anything.
func find(query *gorm.DB, key Key, now time.Time) (models.Submission, error) {
	row, err := database.One[models.Submission](query.Where("id = ? AND expires_at > ?", hash(key.Name), now))
	if err == nil && row.BusyUntil != nil && !busy(row, now) && !row.Acted {
		return row, errAbsent
	}
	return row, models.IfNotFound(err, errAbsent)
}

// open gives an answer only while the sign-in that it was for lasts.
func open(tx *database.Tx, row models.Submission, key Key) (*Answer, error) {
	lasts, err := loginLasts(tx, row.LoginID)
	if err != nil {
		return nil, err
	}
	answer, readable := unseal(row.Answer, key)
	if !lasts || !readable {
		return nil, models.Conflict(models.Msg("once.answer_lost"))
	}
	answer.Login = row.LoginID
	return answer, nil
}

// loginLasts is also true of a visitor, who has none.
func loginLasts(tx *database.Tx, login models.ID) (bool, error) {
	if login == "" {
		return true, nil
	}
	return database.Exists(tx.Model(&models.Login{}).Where("id = ?", login))
}

// Prune forgets old submissions.
func (s *Store) Prune(ctx context.Context) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return tx.Where("expires_at <= ?", tx.Now).Delete(&models.Submission{}).Error
	})
}
