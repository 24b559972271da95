package sealing

import (
	"context"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/hpke"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"sync"

	"auditorium/models"
)

// Keyring is the keys of one request or job. It lives in that context and nowhere else.
type Keyring struct {
	mu sync.Mutex
	holding
}

type holding struct {
	login   Secret
	current models.ID
	held    map[models.ID]Key
	// shut is the member's other keys.
	shut []models.ID
	// consented is true while the member has asked, with their key, for all of it to be opened.
	consented bool

	ciphers  map[keyName]cipher.AEAD
	privates map[models.ID]hpke.PrivateKey
	digests  map[models.ID]Secret
	// sending is the one secret that this ring has agreed with each public key, so that a whole import costs one agreement.
	sending map[models.ID]keyName
}

type (
	keyringKey  struct{}
	verbatimKey struct{}
)

// WithKeyring gives a context an empty Keyring, in place of any other. Identifying a request's caller fills it.
func WithKeyring(ctx context.Context) context.Context {
	return context.WithValue(ctx, keyringKey{}, &Keyring{})
}

// KeyringOf is the context's Keyring, or else an empty one.
func KeyringOf(ctx context.Context) *Keyring {
	if ring, ok := ctx.Value(keyringKey{}).(*Keyring); ok {
		return ring
	}
	return &Keyring{}
}

// HasKeys reports whether the caller has any key, held or shut.
func HasKeys(ctx context.Context) bool {
	r := KeyringOf(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.held)+len(r.shut) > 0
}

// Verbatim is a context whose queries give values as they are stored, for a backup. Stored writes them back.
func Verbatim(ctx context.Context) context.Context {
	return context.WithValue(ctx, verbatimKey{}, true)
}

// Hold replaces the ring's keys. The rows are all of one member's, and key is their current one, or the zero Key.
// login is the secret under which the request's login wraps it.
func (r *Keyring) Hold(rows []models.MemberKey, key Key, login Secret) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.holding = holding{login: login}
	for _, row := range rows {
		var opened Key
		if row.State != models.KeyRetired {
			r.current = row.ID
		}
		if row.ID == key.id {
			opened = key
			r.consented = row.State == models.LockUnsealing && key.Whole() && row.Consent == key.Consent()
		} else if key.Whole() {
			opened = Unwrap(row, key.Predecessors(), row.SuccessorWrap)
		}
		if opened.id == "" {
			r.shut = append(r.shut, row.ID)
		} else {
			put(&r.held, row.ID, opened)
		}
	}
}

// Login is what Hold was given.
func (r *Keyring) Login() Secret {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.login
}

// Key is the key with that id, or the zero Key.
func (r *Keyring) Key(id models.ID) Key {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.held[id]
}

// Keys is every key that the ring holds.
func (r *Keyring) Keys() []Key {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Values(r.held))
}

// Shut is the member's keys that the ring lacks, and whether the current one is among them.
func (r *Keyring) Shut() (ids []models.ID, current bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.shut, slices.Contains(r.shut, r.current)
}

// Digest is a text's hash under the caller's current key, by which they find sealed rows. It is empty without that key.
func Digest(ctx context.Context, text string) string {
	r := KeyringOf(ctx)
	current, _ := r.resting()
	return r.digest(current, text)
}

func (r *Keyring) digest(id models.ID, text string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if key, held := r.held[id]; held && r.digests[id] == nil {
		put(&r.digests, id, key.digests())
	}
	return keyedHash(r.digests[id], text)
}

// Alias is Digest for a name from a short list, such as a tag. It takes the whole key, since whoever can hash the list can read it.
func Alias(ctx context.Context, name string) string {
	r := KeyringOf(ctx)
	current, _ := r.resting()
	return r.Key(current).alias(name)
}

func (k Key) alias(name string) string {
	if !k.Whole() {
		return ""
	}
	return keyedHash(k.root.derive("aliases"), name)
}

func keyedHash(secret Secret, text string) string {
	if secret == nil || text == "" {
		return ""
	}
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil))
}

// resting is the current key, and whether its member has asked for what it sealed to be opened.
func (r *Keyring) resting() (current models.ID, consented bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.current, r.consented
}

// keyName says which secret sealed a value: a member's key, one of its uses, and the run, import or capsule.
type keyName struct {
	key    models.ID
	use    use
	detail string
}

type use string

const (
	forHistory  use = "h"
	forGuidance use = "g"
	forWork     use = "w"
	// byPublicKey is for whoever writes without the key, and cannot read it again after their request or job.
	byPublicKey use = "p"
)

// opener is the cipher of a value that is being read.
func (r *Keyring) opener(name keyName) (cipher.AEAD, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.cipher(name)
}

func (r *Keyring) cipher(name keyName) (cipher.AEAD, error) {
	if known := r.ciphers[name]; known != nil {
		return known, nil
	}
	key, held := r.held[name.key]
	var secret Secret
	switch {
	case held && name.use == forGuidance:
		secret = key.guidance.derive("values")
	case !key.Whole():
		return nil, Shut()
	case name.use == forHistory:
		secret = key.root.derive("values")
	case name.use == forWork:
		secret = key.work(name.detail)
	default:
		if r.privates[key.id] == nil {
			put(&r.privates, key.id, key.private())
		}
		var err error
		if secret, err = decapsulate(key, r.privates[key.id], name.detail); err != nil {
			return nil, Damaged()
		}
	}
	put(&r.ciphers, name, secret.aead())
	return r.ciphers[name], nil
}

// sealer is the cipher for a value that is being written: the wanted one if the ring can derive it, or else by the public key.
func (r *Keyring) sealer(key Key, wanted keyName, orBorrowed bool) (keyName, cipher.AEAD, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.Contains(r.shut, key.id) { // Its own writer could not read it back.
		return wanted, nil, Shut()
	}
	if held, ok := r.held[key.id]; held.Whole() || ok && wanted.use == forGuidance || orBorrowed && r.ciphers[wanted] != nil {
		aead, err := r.cipher(wanted)
		return wanted, aead, err
	}
	name, agreed := r.sending[key.id]
	if !agreed {
		capsule, secret, err := encapsulate(key)
		if err != nil {
			return name, nil, Damaged()
		}
		name = keyName{key.id, byPublicKey, capsule}
		put(&r.sending, key.id, name)
		put(&r.ciphers, name, secret.aead())
	}
	return name, r.ciphers[name], nil
}

// put makes a map when it is first needed, since most requests need none.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// Shut is the refusal of what the caller's keys do not open.
func Shut() error { return models.Locked(models.Msg("lock.error.shut")) }

// Damaged is the refusal of a sealed value that has been changed or moved.
func Damaged() error { return models.Locked(models.Msg("lock.error.damaged")) }
