package accounts

import (
	"context"
	"slices"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// Locks turns members' locks on and off, and opens what a reset has shut.
type Locks struct {
	Accounts *Service
	History  History
}

// History is a member's private rows and files, which lie above this package.
type History interface {
	// Settle works for a few seconds at making them as the member's keys require. It returns how many there are, and how many are left.
	Settle(ctx context.Context, member models.ID) (total, left int, err error)
	// Settled reports whether every row is as the keys require.
	Settled(tx *database.Tx, member models.ID) (bool, error)
	// Scrub sees to it that what was plain leaves the database's files.
	Scrub(tx *database.Tx) error
	// ScrubNow does at once what Scrub has arranged.
	ScrubNow(ctx context.Context)
}

// Lock is a member's lock, as the sign-in or token that asks finds it.
type Lock struct {
	State       models.LockState `json:"state" enum:"off,on,sealing,unsealing,shut" doc:"While it is sealing or unsealing, ask again: each request does more. Shut is on, without the key in this sign-in or token."`
	Total       int              `json:"total,omitempty" doc:"While it is sealing or unsealing: how many records there are."`
	Done        int              `json:"done,omitempty"`
	HasPassword bool             `json:"has_password"`
	Reset       bool             `json:"reset,omitempty" doc:"The password was reset, so it takes an earlier password or recovery code to open the history."`
	OldHistory  bool             `json:"old_history,omitempty" doc:"History from before a fresh start is still shut."`
	Tokens      []string         `json:"tokens_to_remake" doc:"The names of tokens that cannot open the lock, or could not once it is on."`

	RecoveryCodes []string `json:"recovery_codes,omitempty" doc:"Given once. They replace all earlier ones."`
}

// LockRequest turns the lock on.
type LockRequest struct {
	CurrentPassword string `json:"current_password"`
	Afresh          bool   `json:"afresh,omitempty" doc:"After a reset: start a new history beside the one that is shut."`
}

// Get is the actor's lock. If it is being turned on or off, this goes on with that.
func (l *Locks) Get(ctx context.Context, actor models.Actor) (Lock, error) {
	p, err := l.Accounts.standing(ctx, actor)
	if err != nil {
		return Lock{}, err
	}
	var total, left int
	if p.key.Whole() && p.rows.current().State != models.LockOn && actor.Scope != models.ScopeRead {
		if total, left, err = l.advance(ctx, p); err != nil {
			return Lock{}, err
		}
		if p, err = l.Accounts.standing(ctx, actor); err != nil {
			return Lock{}, err
		}
	}
	lock, err := l.view(ctx, p)
	if left > 0 {
		lock.Total, lock.Done = total, total-left
	}
	return lock, err
}

func (l *Locks) view(ctx context.Context, p proof) (Lock, error) {
	shut, _ := sealing.KeyringOf(ctx).Shut()
	lock := Lock{
		State: p.rows.state(p.key), HasPassword: p.member.PasswordHash != "", Reset: p.outOfStep(p.rows.current()),
		OldHistory: slices.ContainsFunc(p.rows, func(row models.MemberKey) bool {
			return row.State == models.KeyRetired && slices.Contains(shut, row.ID)
		}),
	}
	tokens, err := database.All[models.Login](l.Accounts.db.Read(ctx).
		Where("member_id = ? AND kind = ? AND key_wrap = ''", p.member.ID, models.LoginToken).Order("created_at, id").Limit(models.MaxPageSize))
	lock.Tokens = lists.Map(tokens, func(token models.Login) string { return token.Name })
	return lock, err
}

// TurnOn gives the actor a key and new recovery codes, and starts to seal what they have.
func (l *Locks) TurnOn(ctx context.Context, actor models.Actor, request LockRequest) (Lock, error) {
	p, err := l.Accounts.prove(ctx, actor, request.CurrentPassword)
	switch {
	case err != nil:
		return Lock{}, err
	case p.member.PasswordHash == "":
		return Lock{}, models.Conflict(models.Msg("lock.error.no_password"))
	case p.key.Whole():
		return l.turn(ctx, actor, p, models.LockSealing)
	case p.rows.current().ID != "" && !request.Afresh:
		return Lock{}, sealing.Shut()
	}
	wrapping, err := l.Accounts.NewWrapping(ctx, request.CurrentPassword)
	if err != nil {
		return Lock{}, err
	}
	codes, err := database.Change(ctx, l.Accounts.db, func(tx *database.Tx) ([]string, error) {
		if err := p.retire(tx); err != nil {
			return nil, err
		}
		key, err := addKey(tx, p.member, wrapping, models.LockSealing)
		if err != nil {
			return nil, err
		}
		if err := admit(tx, actor, key); err != nil {
			return nil, err
		}
		return issueCodes(tx, actor.ID, key)
	})
	if err != nil {
		return Lock{}, err
	}
	return l.withCodes(ctx, actor, codes)
}

// withCodes is Get for an answer that must not be lost. Whatever stops the sealing is told by the next Get.
func (l *Locks) withCodes(ctx context.Context, actor models.Actor, codes []string) (Lock, error) {
	lock, err := l.Get(ctx, actor)
	if err != nil && codes != nil {
		lock, err = Lock{State: models.LockSealing, HasPassword: true}, nil
	}
	lock.RecoveryCodes = codes
	return lock, err
}

// TurnOff starts to unseal what the actor has. Their key is destroyed once nothing is left under it.
func (l *Locks) TurnOff(ctx context.Context, actor models.Actor, currentPassword string) (Lock, error) {
	p, err := l.Accounts.prove(ctx, actor, currentPassword)
	switch {
	case err != nil:
		return Lock{}, err
	case p.rows.current().ID == "":
		return l.view(ctx, p)
	case !p.key.Whole():
		return Lock{}, sealing.Shut()
	}
	return l.turn(ctx, actor, p, models.LockUnsealing)
}

// turn sets a key that exists on its way to on or off.
func (l *Locks) turn(ctx context.Context, actor models.Actor, p proof, state models.LockState) (Lock, error) {
	err := l.Accounts.db.Write(ctx, func(tx *database.Tx) error {
		if err := p.checkIdle(tx); err != nil {
			return err
		}
		row := models.MemberKey{ID: p.key.ID(), State: state}
		if state == models.LockUnsealing {
			row.Consent = p.key.Consent()
		}
		if err := tx.Select("state", "consent").Updates(&row).Error; err != nil {
			return err
		}
		return admit(tx, actor, p.key)
	})
	if err != nil {
		return Lock{}, err
	}
	return l.Get(ctx, actor)
}

// advance does some of the sealing or unsealing, each piece in a transaction of its own, and finishes if nothing is left.
func (l *Locks) advance(ctx context.Context, p proof) (total, left int, err error) {
	seen := p.rows.current()
	if asked := seen.State == models.LockUnsealing && seen.Consent == p.key.Consent(); !asked && seen.State != models.LockSealing {
		return 0, 0, sealing.Damaged()
	}
	if total, left, err = l.History.Settle(ctx, p.member.ID); err != nil || left > 0 {
		return total, left, err
	}
	err = l.Accounts.db.Write(ctx, func(tx *database.Tx) error {
		rows, err := keysOf(tx, p.member.ID)
		if now := rows.current(); err != nil || now.ID != seen.ID || now.State != seen.State {
			return err
		}
		return l.finish(tx, seen)
	})
	if err == nil && seen.State == models.LockSealing {
		l.History.ScrubNow(ctx)
	}
	return total, 0, err
}

// finish destroys the keys that are no longer needed. It looks again under the write lock, since a mistake here would be for good.
func (l *Locks) finish(tx *database.Tx, current models.MemberKey) error {
	spent := lists.Map(sealing.KeyringOf(tx.Context()).Keys(), sealing.Key.ID)
	if current.State == models.LockSealing {
		spent = slices.DeleteFunc(spent, func(id models.ID) bool { return id == current.ID })
	}
	if len(spent) > 0 {
		if settled, err := l.History.Settled(tx, current.MemberID); err != nil || !settled {
			return err
		}
		if err := tx.Where("id IN ?", spent).Delete(&models.MemberKey{}).Error; err != nil {
			return err
		}
	}
	if current.State == models.LockUnsealing {
		return dropWraps(tx, current.MemberID)
	}
	if err := tx.Model(&current).Update("state", models.LockOn).Error; err != nil {
		return err
	}
	return l.History.Scrub(tx)
}

// admit lets the actor's login, and the passkey that made it, open their current key.
func admit(tx *database.Tx, actor models.Actor, key sealing.Key) error {
	if err := giveToLogin(tx, actor, key); err != nil {
		return err
	}
	return teachPasskey(tx, actor, key)
}

// dropWraps takes a key that is no longer current from every login and passkey.
func dropWraps(tx *database.Tx, member models.ID) error {
	if err := tx.Model(&models.Login{}).Where("member_id = ?", member).Update("key_wrap", "").Error; err != nil {
		return err
	}
	return tx.Model(&models.Passkey{}).Where("member_id = ?", member).Update("key_wrap", "").Error
}

// checkIdle is check, and also refuses while a job has the member's rows in hand, under whichever key they had when it began.
func (p proof) checkIdle(tx *database.Tx) error {
	if busy, err := sealing.Busy(tx.DB, p.member.ID); err != nil {
		return err
	} else if busy {
		return models.Conflict(models.Msg("lock.error.busy"))
	}
	return p.check(tx)
}

// retire makes room for another current key. The one that was keeps the wraps of its password and codes.
func (p proof) retire(tx *database.Tx) error {
	check := p.checkIdle
	if p.rows.current().ID != "" && !p.key.Whole() { // Work under a shut key cannot be stopped by its owner, and is not rewritten.
		check = p.check
	}
	if err := check(tx); err != nil {
		return err
	}
	retired := models.MemberKey{State: models.KeyRetired}
	if err := tx.Select("state", "consent").Where("id = ?", p.rows.current().ID).Updates(retired).Error; err != nil {
		return err
	}
	return dropWraps(tx, p.member.ID)
}
