package accounts

import (
	"context"
	"strings"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
)

const recoveryCodes = 8

// Recovery sets a new password with a recovery code.
type Recovery struct {
	Handle   string `json:"handle"`
	Code     string `json:"code"`
	Password string `json:"password"`
}

// issueCodes replaces a member's codes, and returns the new ones in groups that are easy to copy by hand.
// Given their key, the new codes open it in place of the old. Otherwise the old ones still do, and the new ones do not.
func issueCodes(tx *database.Tx, member models.ID, key sealing.Key) ([]string, error) {
	if err := DropRecoveryCodes(tx, member); err != nil {
		return nil, err
	}
	codes, rows := make([]string, recoveryCodes), make([]models.RecoveryCode, recoveryCodes)
	for i := range codes {
		secret, _ := NewSecret()
		codes[i] = secret[:5] + "-" + secret[5:10] + "-" + secret[10:15] + "-" + secret[15:20]
		rows[i] = models.RecoveryCode{SecretHash: hashCode(codes[i]), MemberID: member}
	}
	if key.Whole() {
		if err := keepCodeWraps(tx, key.ID(), lists.Map(codes, func(code string) string { return key.Wrap(codeSecret(code)) })); err != nil {
			return nil, err
		}
	}
	return codes, tx.Create(&rows).Error
}

// DropRecoveryCodes ends all of a member's codes.
func DropRecoveryCodes(tx *database.Tx, member models.ID) error {
	return tx.Where("member_id = ?", member).Delete(&models.RecoveryCode{}).Error
}

// ReplaceRecoveryCodes gives the actor new codes, and ends the old ones.
func (s *Service) ReplaceRecoveryCodes(ctx context.Context, actor models.Actor, currentPassword string) ([]string, error) {
	proof, err := s.prove(ctx, actor, currentPassword)
	if err != nil {
		return nil, err
	}
	return database.Change(ctx, s.db, func(tx *database.Tx) ([]string, error) {
		if err := proof.check(tx); err != nil {
			return nil, err
		}
		return issueCodes(tx, actor.ID, proof.key)
	})
}

// Recover spends a code to set a new password. It ends all of the account's logins, and returns the secret of a new one.
func (s *Service) Recover(ctx context.Context, kind models.LoginKind, recovery Recovery) (string, error) {
	var problems models.Problems
	CheckPassword(&problems, recovery.Password)
	if err := problems.Err(); err != nil {
		return "", err
	}
	if err := s.countAttempt(ctx, "recovery "+HandleKey(recovery.Handle)); err != nil {
		return "", err
	}
	hash, err := s.HashPassword(ctx, recovery.Password)
	if err != nil {
		return "", err
	}
	wrapping, err := s.NewWrapping(ctx, recovery.Password)
	if err != nil {
		return "", err
	}
	return database.Change(ctx, s.db, func(tx *database.Tx) (string, error) {
		member, err := ByHandle(tx, recovery.Handle)
		if err == nil {
			err = database.Affected(tx.Where("member_id = ?", member.ID).Delete(&models.RecoveryCode{SecretHash: hashCode(recovery.Code)}))
		}
		if models.IsKind(err, models.KindNotFound) {
			return "", wrong("code", models.Msg("account.error.recovery"))
		} else if err != nil {
			return "", err
		}
		// Whoever had the password could have given their own address, and would reset it from there.
		if err := s.mailboxes.Forget(tx, member.ID); err != nil {
			return "", err
		}
		key, err := spendCodeWrap(tx, member.ID, recovery.Code)
		if err != nil {
			return "", err
		}
		if err := wrapping.wrap(tx, key, hash); err != nil {
			return "", err
		}
		return s.resetAccess(tx, member, hash, kind, key)
	})
}

// ResetAccess gives an account a new password, ends every login and passkey that a thief could hold, and issues one new one.
// What the lock sealed stays shut, and waits for an old password or code.
func (s *Service) ResetAccess(tx *database.Tx, member models.Member, passwordHash string, kind models.LoginKind) (string, error) {
	return s.resetAccess(tx, member, passwordHash, kind, sealing.Key{})
}

func (s *Service) resetAccess(tx *database.Tx, member models.Member, passwordHash string, kind models.LoginKind, key sealing.Key) (string, error) {
	if err := s.setPassword(tx, member.ID, passwordHash, ""); err != nil {
		return "", err
	}
	for _, table := range []string{"logins", "passkeys", "passkey_challenges"} {
		if err := tx.Exec("DELETE FROM "+table+" WHERE member_id = ?", member.ID).Error; err != nil {
			return "", err
		}
	}
	if err := forgetAttempts(tx, "password "+member.HandleKey); err != nil {
		return "", err
	}
	return issueWithKey(tx, member.ID, kind, key)
}

func hashCode(code string) string { return HashSecret(plainCode(code)) }

// plainCode forgives case, spacing, and the digits that the alphabet lacks but handwriting suggests.
func plainCode(code string) string {
	return strings.NewReplacer("-", "", " ", "", "0", "o", "1", "l").Replace(strings.ToLower(strings.TrimSpace(code)))
}
