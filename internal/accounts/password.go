package accounts

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"auditorium/internal/database"
	"auditorium/models"
)

// MinPassword is the fewest characters in a password.
const MinPassword = 10

const (
	maxPassword = 1000
	argonMemory = 19 * 1024 // KiB
	argonPasses = 2
	// phcPrefix records the parameters in the standard form, so that they can be raised later.
	phcPrefix = "$argon2id$v=19$m=19456,t=2,p=1$"
)

// CheckPassword records a problem with a password that is too short or too long.
func CheckPassword(problems *models.Problems, password string) {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > maxPassword {
		problems.Add("password", models.Msg("account.error.password").Int("least", MinPassword).Int("most", maxPassword))
	}
}

// HashPassword is slow on purpose: call it before a transaction, never inside one.
func (s *Service) HashPassword(ctx context.Context, password string) (string, error) {
	salt := make([]byte, 16)
	rand.Read(salt)
	return s.derive(ctx, password, salt)
}

// ChangePassword sets the actor's password and signs out their other browsers. One who has no password yet gives no current one.
func (s *Service) ChangePassword(ctx context.Context, actor models.Actor, current, password string) error {
	var problems models.Problems
	CheckPassword(&problems, password)
	if err := problems.Err(); err != nil {
		return err
	}
	proof, err := s.prove(ctx, actor, current)
	if err != nil {
		return err
	}
	hash, err := s.HashPassword(ctx, password)
	if err != nil {
		return err
	}
	var wrapping Wrapping
	if proof.key.Whole() {
		if wrapping, err = s.NewWrapping(ctx, password); err != nil {
			return err
		}
	}
	return s.db.Write(ctx, func(tx *database.Tx) error {
		if err := proof.check(tx); err != nil {
			return err
		}
		if err := wrapping.wrap(tx, proof.key, hash); err != nil {
			return err
		}
		return s.setPassword(tx, actor.ID, hash, actor.Login)
	})
}

// Confirm checks the actor's password, if they have one, before a step that would let a thief keep the account.
func (s *Service) Confirm(ctx context.Context, actor models.Actor, current string) error {
	_, err := s.prove(ctx, actor, current)
	return err
}

func (s *Service) setPassword(tx *database.Tx, member models.ID, hash string, keep models.ID) error {
	if err := tx.Model(&models.Member{}).Where("id = ?", member).Update("password_hash", hash).Error; err != nil {
		return err
	}
	if err := s.mailboxes.EndResetLink(tx, member); err != nil {
		return err
	}
	others := tx.Where("member_id = ? AND kind <> ?", member, models.LoginToken)
	if keep != "" {
		others = others.Where("id <> ?", keep)
	}
	return others.Delete(&models.Login{}).Error
}

// matches takes as long for an account with no hash as for any other, so that timing does not tell which handles exist.
func (s *Service) matches(ctx context.Context, hash, password string) (bool, error) {
	encodedSalt, _, _ := strings.Cut(strings.TrimPrefix(hash, phcPrefix), "$")
	salt, err := base64.RawStdEncoding.DecodeString(encodedSalt)
	if err != nil {
		return false, fmt.Errorf("read a stored password hash: %w", err)
	}
	derived, err := s.derive(ctx, password, salt)
	return subtle.ConstantTimeCompare([]byte(derived), []byte(hash)) == 1, err
}

func (s *Service) derive(ctx context.Context, password string, salt []byte) (string, error) {
	key, err := s.stretch(ctx, password, salt)
	return phcPrefix + base64.RawStdEncoding.EncodeToString(salt) + "$" + base64.RawStdEncoding.EncodeToString(key), err
}

func (s *Service) stretch(ctx context.Context, password string, salt []byte) ([]byte, error) {
	select {
	case s.hashing <- struct{}{}:
		defer func() { <-s.hashing }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Keyboards differ in how they compose accents.
	return argon2.IDKey([]byte(norm.NFKC.String(password)), salt, argonPasses, argonMemory, 1, 32), nil
}
