package once

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"maps"
	"net/http"

	"auditorium/models"
)

const (
	// maxAnswer holds the largest report. Of a longer answer it is only remembered that there was one.
	maxAnswer = 8 << 20
	// padding keeps the length of a short answer from telling which of a few it is.
	padding = 1 << 10
)

// Answer is what a submission was first answered with.
type Answer struct {
	Status  int
	Header  http.Header
	Body    []byte
	Request Digest
	// Login is the sign-in that it was for, and empty if it was for a visitor.
	Login models.ID
}

// Digest stands for a request's body, or for its files.
type Digest struct {
	Sum   string
	Bytes int64
}

// Send gives the answer again.
func (a *Answer) Send(w http.ResponseWriter) error {
	maps.Copy(w.Header(), a.Header)
	w.Header().Set("Idempotent-Replayed", "true")
	w.WriteHeader(a.Status)
	if len(a.Body) == 0 {
		return nil
	}
	_, err := w.Write(a.Body)
	return err
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(Join("name", text)))
	return hex.EncodeToString(sum[:])
}

func cipherFor(key Key) cipher.AEAD {
	secret := sha256.Sum256([]byte(Join("answer", key.Secret, key.Name)))
	block, _ := aes.NewCipher(secret[:])           // It fails only for a key of another length,
	aead, _ := cipher.NewGCMWithRandomNonce(block) // and this only for another cipher.
	return aead
}

func seal(answer *Answer, key Key) []byte {
	var plain bytes.Buffer
	_ = gob.NewEncoder(&plain).Encode(answer) // It is plain data.
	plain.Write(make([]byte, padding-plain.Len()%padding))
	return cipherFor(key).Seal(nil, nil, plain.Bytes(), nil)
}

func unseal(sealed []byte, key Key) (answer *Answer, ok bool) {
	plain, err := cipherFor(key).Open(nil, nil, sealed, nil)
	ok = err == nil && gob.NewDecoder(bytes.NewReader(plain)).Decode(&answer) == nil
	return answer, ok
}

// recorder keeps a copy of a response's body.
type recorder struct {
	http.ResponseWriter
	body       []byte
	overflowed bool
}

// Write hides a broken connection, since the answer is still wanted for a repeat.
func (r *recorder) Write(p []byte) (int, error) {
	if r.overflowed = r.overflowed || len(r.body)+len(p) > maxAnswer; r.overflowed {
		return r.ResponseWriter.Write(p)
	}
	r.body = append(r.body, p...)
	_, _ = r.ResponseWriter.Write(p)
	return len(p), nil
}

// Unwrap lets http.ResponseController reach the connection.
func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }
