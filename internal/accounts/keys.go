package accounts

import (
	"context"
	"crypto/rand"
	"slices"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// keyRows is all of one member's keys.
type keyRows []models.MemberKey

func keysOf(tx *database.Tx, member models.ID) (keyRows, error) {
	return database.All[models.MemberKey](tx.Where("member_id = ?", member).Order("created_at DESC, id"))
}

// current is the key that is not retired, or the zero row.
func (rows keyRows) current() models.MemberKey {
	if i := slices.IndexFunc(rows, func(row models.MemberKey) bool { return row.State != models.KeyRetired }); i >= 0 {
		return rows[i]
	}
	return models.MemberKey{}
}

// state is the lock as it stands for whoever holds that key.
func (rows keyRows) state(key sealing.Key) models.LockState {
	switch current := rows.current(); {
	case current.ID == "":
		return models.LockOff
	case current.ID != key.ID():
		return models.LockShut
	default:
		return current.State
	}
}

// hold fills the context's keyring from a login's wrap.
func hold(ctx context.Context, rows keyRows, login sealing.Secret, wrap string) models.LockState {
	key := sealing.Unwrap(rows.current(), login, wrap)
	sealing.KeyringOf(ctx).Hold(rows, key, login)
	return rows.state(key)
}

// giveToLogin wraps the member's current key for the login that the actor came with, and for the rest of this request.
func giveToLogin(tx *database.Tx, actor models.Actor, key sealing.Key) error {
	rows, err := keysOf(tx, actor.ID)
	if err != nil {
		return err
	}
	ring := sealing.KeyringOf(tx.Context())
	if ring.Hold(rows, key, ring.Login()); ring.Login() == nil {
		return nil
	}
	return tx.Model(&models.Login{}).Where("id = ?", actor.Login).Update("key_wrap", key.Wrap(ring.Login())).Error
}

func loginSecret(secret string) sealing.Secret { return sealing.SecretOf("login", secret) }

func codeSecret(code string) sealing.Secret {
	return sealing.SecretOf("recovery code", plainCode(code))
}

// wrapSalt makes a wrap's salt longer than a verifier's, so that no edited row turns the stored verifier into a wrap's secret.
const wrapSalt = "auditorium lock wrap "

// Wrapping is a password made ready to wrap a key. It has its own salt, so the stored verifier says nothing of it.
type Wrapping struct {
	salt   string
	secret sealing.Secret
}

// NewWrapping is as slow as HashPassword.
func (s *Service) NewWrapping(ctx context.Context, password string) (Wrapping, error) {
	salt := rand.Text()
	secret, err := s.stretch(ctx, password, []byte(wrapSalt+salt))
	return Wrapping{salt, secret}, err
}

// wrap makes this the one password that opens a key. Without the whole key it does nothing, so an earlier password still opens it.
func (w Wrapping) wrap(tx *database.Tx, key sealing.Key, passwordHash string) error {
	if !key.Whole() {
		return nil
	}
	wrapped := models.MemberKey{PasswordWrap: key.Wrap(w.secret), PasswordSalt: w.salt, PasswordStamp: HashSecret(passwordHash)}
	return database.Affected(tx.Where("id = ?", key.ID()).Updates(wrapped))
}

// openByPassword is the zero Key unless the password opens the row.
func (s *Service) openByPassword(ctx context.Context, row models.MemberKey, password string) (sealing.Key, error) {
	if row.ID == "" {
		return sealing.Key{}, nil
	}
	secret, err := s.stretch(ctx, password, []byte(wrapSalt+row.PasswordSalt))
	if err != nil {
		return sealing.Key{}, err
	}
	return sealing.Unwrap(row, secret, row.PasswordWrap), nil
}

// openByCode is the zero Key unless the code opens the row. It also gives the wraps of the other codes.
func openByCode(row models.MemberKey, code string) (sealing.Key, []string) {
	for i, wrap := range row.CodeWraps {
		if key := sealing.Unwrap(row, codeSecret(code), wrap); key.Whole() {
			return key, slices.Concat(row.CodeWraps[:i], row.CodeWraps[i+1:])
		}
	}
	return sealing.Key{}, row.CodeWraps
}

// spendCodeWrap opens the member's current key, if the code does, for the last time.
func spendCodeWrap(tx *database.Tx, member models.ID, code string) (sealing.Key, error) {
	rows, err := keysOf(tx, member)
	key, others := openByCode(rows.current(), code)
	if err != nil || !key.Whole() {
		return sealing.Key{}, err
	}
	return key, keepCodeWraps(tx, key.ID(), others)
}

func keepCodeWraps(tx *database.Tx, key models.ID, wraps []string) error {
	return database.Affected(tx.Select("code_wraps").Updates(&models.MemberKey{ID: key, CodeWraps: wraps}))
}

// proof is what an actor has shown by giving their password, and what was true when they did.
type proof struct {
	member models.Member
	rows   keyRows
	// key is their current one, if their login or that password opens it.
	key sealing.Key
}

// prove checks the actor's password, if they have one.
func (s *Service) prove(ctx context.Context, actor models.Actor, password string) (p proof, err error) {
	if p, err = s.standing(ctx, actor); err != nil || p.member.PasswordHash == "" {
		return p, err
	}
	if _, err = s.authenticate(ctx, actor.Handle, password); models.IsKind(err, models.KindUnauthenticated) {
		return p, models.Invalid("current_password", models.Msg("account.error.current_password"))
	} else if err != nil || p.key.Whole() {
		return p, err
	}
	p.key, err = s.openByPassword(ctx, p.rows.current(), password)
	return p, err
}

// standing is a proof without the password.
func (s *Service) standing(ctx context.Context, actor models.Actor) (proof, error) {
	if !actor.SignedIn() {
		return proof{}, models.Unauthenticated()
	}
	return readProof(s.db.Read(ctx), actor.ID)
}

func readProof(tx *database.Tx, member models.ID) (p proof, err error) {
	if p.member, err = database.One[models.Member](tx.Where("id = ?", member)); err != nil {
		return p, err
	}
	p.rows, err = keysOf(tx, member)
	p.key = sealing.KeyringOf(tx.Context()).Key(p.rows.current().ID)
	return p, err
}

// check refuses if the password or the key has changed since, which could leave a key that no password opens.
func (p proof) check(tx *database.Tx) error {
	now, err := readProof(tx, p.member.ID)
	if err == nil && (now.member.PasswordHash != p.member.PasswordHash || now.rows.current().ID != p.rows.current().ID) {
		return models.Conflict(models.Msg("lock.error.changed"))
	}
	return err
}

// outOfStep reports whether a key was wrapped for a password that has since been reset.
func (p proof) outOfStep(row models.MemberKey) bool {
	return row.ID != "" && row.PasswordStamp != HashSecret(p.member.PasswordHash)
}

// Enrol gives a new account its first login and, if it has a password to lose, recovery codes. With a Wrapping, it starts with the lock.
func Enrol(tx *database.Tx, member models.Member, kind models.LoginKind, lock *Wrapping) (secret string, codes []string, err error) {
	var key sealing.Key
	if lock != nil {
		if key, err = addKey(tx, member, *lock, models.LockOn); err != nil {
			return "", nil, err
		}
	}
	if secret, err = issueWithKey(tx, member.ID, kind, key); err == nil && member.PasswordHash != "" && kind != models.LoginLink {
		codes, err = issueCodes(tx, member.ID, key)
	}
	return secret, codes, err
}

func addKey(tx *database.Tx, member models.Member, wrapping Wrapping, state models.LockState) (sealing.Key, error) {
	key, row := sealing.NewKey(member.ID)
	row.State = state
	if err := tx.Create(&row).Error; err != nil {
		return key, err
	}
	return key, wrapping.wrap(tx, key, member.PasswordHash)
}
