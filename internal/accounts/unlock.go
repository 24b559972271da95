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
// their place. Where the member has started afresh, the older key becomes the current one again, and the newer history moves under it:
// whoever made the reset may know the newer key.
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
	var wrapping *Wrapping
	if (row.State == models.KeyRetired || p.outOfStep(row)) && p.member.PasswordHash != "" {
		if p, err = l.Accounts.prove(ctx, actor, opening.CurrentPassword); err != nil {
			return Lock{}, err
		}
		made, err := l.Accounts.NewWrapping(ctx, opening.CurrentPassword)
		if err != nil {
			return Lock{}, err
		}
		wrapping = &made
	}
	codes, err := database.Change(ctx, l.Accounts.db, func(tx *database.Tx) ([]string, error) {
		if err := p.makeCurrent(tx, key); err != nil {
			return nil, err
		}
		if err := admit(tx, actor, key); err != nil || wrapping == nil {
			return nil, err
		}
		if err := wrapping.wrap(tx, key, p.member.PasswordHash); err != nil {
			return nil, err
		}
		return issueCodes(tx, actor.ID, key)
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

// makeCurrent brings a retired key back. The keys that the proof holds are wrapped under it, for Settle to empty.
func (p proof) makeCurrent(tx *database.Tx, key sealing.Key) error {
	if key.ID() == p.rows.current().ID {
		return p.check(tx)
	}
	if err := p.retire(tx); err != nil {
		return err
	}
	var ring sealing.Keyring
	ring.Hold(p.rows, p.key, nil)
	for _, held := range ring.Keys() {
		if err := tx.Model(&models.MemberKey{ID: held.ID()}).Update("successor_wrap", held.Wrap(key.Predecessors())).Error; err != nil {
			return err
		}
	}
	return database.Affected(tx.Select("state", "successor_wrap").Updates(&models.MemberKey{ID: key.ID(), State: models.LockSealing}))
}
