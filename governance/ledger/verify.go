package ledger

import (
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"strconv"

	"auditorium/internal/database"
	"auditorium/models"
)

const verifyBatch = 1000

// Report is what checking the chain found.
type Report struct {
	Head   Head
	Faults []models.Message
}

// storedEntry leaves the details as text, so that a row which no longer decodes is named like any other change.
type storedEntry struct {
	models.LedgerEntry
	Encoded string
}

// CharterDetails commits an entry to the text of one version of the charter.
func CharterDetails(tx *database.Tx, version int) (Details, error) {
	row, err := database.One[models.CharterVersion](tx.Where("version = ?", version))
	return Details{"version": strconv.Itoa(version), "charter": Digest(row.Document)}, err
}

// Verify checks every link and signature of the chain, and each version of the charter against its entry.
// Each of known is the hash of a head that was seen earlier, which the chain must still pass through.
func Verify(tx *database.Tx, known ...string) (Report, error) {
	instance, err := database.Instance(tx)
	if err != nil {
		return Report{}, err
	}
	v := verifier{unseen: map[string]bool{}}
	for _, hash := range known {
		v.unseen[hash] = true
	}
	if len(instance.LedgerSeed) == ed25519.SeedSize {
		v.key = publicKey(instance)
	}
	if err := v.walk(tx); err != nil {
		return Report{}, err
	}
	if v.Head.Seq != instance.LedgerLength {
		v.fault(models.Msg("ledger.fault.length").Int("found", int(v.Head.Seq)).Int("recorded", int(instance.LedgerLength)))
	}
	if v.charter != instance.CharterVersion {
		v.fault(models.Msg("ledger.fault.charter_in_force").Int("found", instance.CharterVersion).Int("recorded", v.charter))
	}
	for _, hash := range known {
		if v.unseen[hash] {
			v.fault(models.Msg("ledger.fault.head", "hash", hash))
		}
	}
	return v.Report, nil
}

type verifier struct {
	Report
	key    ed25519.PublicKey
	unseen map[string]bool
	// charter is the last version that the ledger put in force.
	charter int
}

func (v *verifier) fault(m models.Message) { v.Faults = append(v.Faults, m) }

func (v *verifier) walk(tx *database.Tx) error {
	query := tx.Table("ledger_entries")
	for {
		batch, err := database.All[storedEntry](query.
			Select("seq, kind, actor_id, subject_id, COALESCE(details, 'null') AS encoded, created_at, hash, signature").Order("seq").Limit(verifyBatch))
		if err != nil || len(batch) == 0 {
			return err
		}
		for _, stored := range batch {
			if err := v.checkCharter(tx, v.checkLink(stored)); err != nil {
				return err
			}
		}
		query = tx.Table("ledger_entries").Where("seq > ?", v.Head.Seq)
	}
}

// checkLink goes on from the stored hash either way, so that one change does not condemn all that follows it.
func (v *verifier) checkLink(stored storedEntry) models.LedgerEntry {
	entry := stored.LedgerEntry
	unreadable := json.Unmarshal([]byte(stored.Encoded), &entry.Details) != nil
	signature, _ := hex.DecodeString(entry.Signature) // What does not decode does not verify.
	named := func(key models.Key) models.Message {
		return models.Msg(key, "kind", string(entry.Kind)).Int("seq", int(entry.Seq))
	}
	switch {
	case entry.Seq != v.Head.Seq+1:
		v.fault(named("ledger.fault.gap").Int("missing", int(v.Head.Seq+1)))
	case unreadable || hash(v.Head.Hash, entry) != entry.Hash:
		v.fault(named("ledger.fault.changed"))
	case v.key == nil || !ed25519.Verify(v.key, []byte(entry.Hash), signature):
		v.fault(named("ledger.fault.signature"))
	}
	delete(v.unseen, entry.Hash)
	v.Head = Head{Seq: entry.Seq, Hash: entry.Hash, Signature: entry.Signature, PublicKey: hex.EncodeToString(v.key)}
	return entry
}

func (v *verifier) checkCharter(tx *database.Tx, entry models.LedgerEntry) error {
	if entry.Kind != models.EntryFounded && entry.Kind != models.EntryCharterAmended && entry.Kind != models.EntryContactsEdited {
		return nil
	}
	v.charter++
	stored, err := CharterDetails(tx, v.charter)
	if stored["charter"] != entry.Details["charter"] {
		v.fault(models.Msg("ledger.fault.charter").Int("version", v.charter).Int("seq", int(entry.Seq)))
	}
	return models.IfNotFound(err, nil)
}
