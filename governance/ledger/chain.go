// Package ledger is the append-only, hash-chained, signed record of every use of power.
package ledger

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"auditorium/internal/database"
	"auditorium/models"
)

// Details are an entry's ids, numbers and hashes. They must never hold anyone's words, which could not be erased.
type Details = map[string]string

// Head commits to the ledger up to one entry. Anyone can check Signature against Hash with PublicKey.
type Head struct {
	Seq       int64  `json:"seq"`
	Hash      string `json:"hash" doc:"SHA-256, in hex."`
	Signature string `json:"signature" doc:"Ed25519 over the hash's hex text, in hex."`
	PublicKey string `json:"public_key" doc:"In hex."`
}

// Append records a use of power, in the transaction that uses it.
func Append(tx *database.Tx, kind models.EntryKind, actor, subject models.ID, details Details) error {
	if err := tx.RequireExclusive(); err != nil {
		return err
	}
	instance, err := database.Instance(tx)
	if err != nil {
		return err
	}
	var previous struct{ Hash string }
	if instance.LedgerLength == 0 {
		instance.LedgerSeed = make([]byte, ed25519.SeedSize)
		rand.Read(instance.LedgerSeed)
		err = database.UpdateInstance(tx, "ledger_seed", instance.LedgerSeed)
	} else {
		err = tx.Model(&models.LedgerEntry{}).Take(&previous, "seq = ?", instance.LedgerLength).Error
	}
	if err != nil {
		return fmt.Errorf("find the ledger's head: %w", err)
	}
	entry := models.LedgerEntry{
		Seq: instance.LedgerLength + 1, Kind: kind, ActorID: actor, SubjectID: subject, Details: details, CreatedAt: tx.Now,
	}
	entry.Hash = hash(previous.Hash, entry)
	entry.Signature = hex.EncodeToString(ed25519.Sign(ed25519.NewKeyFromSeed(instance.LedgerSeed), []byte(entry.Hash)))
	if err := tx.Create(&entry).Error; err != nil {
		return err
	}
	return database.UpdateInstance(tx, "ledger_length", entry.Seq)
}

// Heads is the signed head as it stood at each of the given entries.
func Heads(tx *database.Tx, seqs []int64) (map[int64]Head, error) {
	instance, err := database.Instance(tx)
	if err != nil || instance.LedgerLength == 0 {
		return nil, err
	}
	key := hex.EncodeToString(publicKey(instance))
	entries, err := database.All[models.LedgerEntry](tx.Where("seq IN ?", seqs))
	heads := make(map[int64]Head, len(entries))
	for _, entry := range entries {
		heads[entry.Seq] = Head{Seq: entry.Seq, Hash: entry.Hash, Signature: entry.Signature, PublicKey: key}
	}
	return heads, err
}

func publicKey(instance models.Instance) ed25519.PublicKey {
	return ed25519.PublicKey(ed25519.NewKeyFromSeed(instance.LedgerSeed)[ed25519.SeedSize:])
}

// hash covers an entry's fields as text, so that neither database's encoding matters.
func hash(previous string, entry models.LedgerEntry) string {
	fields := []string{
		previous, strconv.FormatInt(entry.Seq, 10), strconv.FormatInt(entry.CreatedAt.UnixMicro(), 10),
		string(entry.Kind), string(entry.ActorID), string(entry.SubjectID),
	}
	for _, name := range slices.Sorted(maps.Keys(entry.Details)) {
		fields = append(fields, name, entry.Details[name])
	}
	return Digest(fields...)
}

// Digest is the SHA-256, in hex, of each field behind its length: "3:yes,2:no,". No two lists have the same bytes.
func Digest(fields ...string) string {
	var canonical []byte
	for _, field := range fields {
		canonical = fmt.Appendf(canonical, "%d:%s,", len(field), field)
	}
	sum := sha256.Sum256(canonical)
	return hex.EncodeToString(sum[:])
}
