package accounts

import (
	"context"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// Opening opens history that is shut.
type Opening struct {
	Secret          string `json:"secret" doc:"The password, or after a reset an earlier password or recovery code."`
	CurrentPassword string `json:"current_password,omitempty" doc:"Needed after a reset, once the account has a password. It opens the history from then on."`
}

// Open gives the actor's sign-in the key that a password or a code opens. After a reset, the present password and new codes take
// their place. Where the member has started afresh, both histories move under a new key: someone else may know either of the others.
func (l *Locks) Open(ctx context.Context, actor models.Actor, opening Opening) (Lock, error) {
	p, err := l.Accounts.standing(ctx, actor)
	if err != nil {
		return Lock{}, err
	}
	row, key, err := l.findShut(ctx, p, opening.Secret)
	if err != nil {
		return Lock{}, err
	} else if !key.Whole() { // Nothing is shut, as when a form is sent twice.
		return l.Get(ctx, actor)
	}
	retired, renewed := row.State == models.KeyRetired, row.State == models.KeyRetired || p.outOfStep(row)
	if retired && p.member.PasswordHash == "" {
		return Lock{}, models.Conflict(models.Msg("lock.error.no_password"))
	}
	var wrapping *Wrapping
	if renewed && p.member.PasswordHash != "" {
		if p, err = l.Accounts.prove(ctx, actor, opening.CurrentPassword); err != nil {
			return Lock{}, err
		}
		made, err := l.Accounts.NewWrapping(ctx, opening.CurrentPassword)
		if err != nil {
			return Lock{}, err
		}
		wrapping = &made
	}
	codes, err := database.Change(ctx, l.Accounts.db, func(tx *database.Tx) (_ []string, err error) {
		current := key
		if retired {
			current, err = p.succeed(tx, key, *wrapping)
		} else if err = p.check(tx); err == nil && wrapping != nil {
			err = wrapping.wrap(tx, key, p.member.PasswordHash)
		}
		if err != nil {
			return nil, err
		}
		if err := admit(tx, actor, current); err != nil || !renewed {
			return nil, err
		}
		// Any codes that were drawn while it was shut do not open it.
		return issueCodes(tx, actor.ID, current)
	})
	if err != nil {
		return Lock{}, err
	}
	return l.withCodes(ctx, actor, codes)
}

// findShut tries a secret on each key that the caller lacks. It gives the zero Key if they lack none.
func (l *Locks) findShut(ctx context.Context, p proof, secret string) (row models.MemberKey, key sealing.Key, err error) {
	s, target := l.Accounts, "lock "+string(p.member.ID)
	if err := s.countAttempt(ctx, target); err != nil {
		return row, key, err
	}
	var refusal error
	for _, row = range p.rows {
		if sealing.KeyringOf(ctx).Key(row.ID).Whole() {
			continue
		}
		if key, _ = openByCode(row, secret); !key.Whole() {
			if key, err = s.openByPassword(ctx, row, secret); err != nil {
				return row, key, err
			}
		}
		if refusal = nil; key.Whole() {
			break
		}
		refusal = models.Invalid("secret", models.Msg("lock.error.wrong"))
	}
	if refusal != nil {
		return row, key, refusal
	}
	return row, key, s.db.Write(ctx, func(tx *database.Tx) error { return forgetAttempts(tx, target) })
}

// succeed draws a key to follow a retired one and those that the proof holds. They are wrapped under it, for Settle to empty.
func (p proof) succeed(tx *database.Tx, retired sealing.Key, wrapping Wrapping) (sealing.Key, error) {
	if err := p.retire(tx); err != nil {
		return sealing.Key{}, err
	}
	successor, err := addKey(tx, p.member, wrapping, models.LockSealing)
	if err != nil {
		return sealing.Key{}, err
	}
	for _, opener := range []sealing.Key{p.key, retired} {
		var ring sealing.Keyring
		ring.Hold(p.rows, opener, nil)
		for _, held := range ring.Keys() {
			if err := tx.Model(&models.MemberKey{ID: held.ID()}).Update("successor_wrap", held.Wrap(successor.Predecessors())).Error; err != nil {
				return sealing.Key{}, err
			}
		}
	}
	return successor, nil
}
