package sealing

import (
	"context"
	"strings"

	"gorm.io/gorm"

	"auditorium/models"
)

// Loan is what some work is trusted with.
type Loan int

// The loans.
const (
	// ItsOwnRows opens the rows whose declared Work it is.
	ItsOwnRows Loan = iota
	// AndDigests also lets it use Digest.
	AndDigests
)

// Lend stores the key of one run or import, until Reclaim finds that it has ended. It does nothing for a member without the lock.
func Lend(tx *gorm.DB, member, work models.ID, loan Loan) error {
	id, err := keyFor(tx, "?", member)
	if err != nil || id == "" {
		return err
	}
	key := KeyringOf(tx.Statement.Context).Key(id)
	if !key.Whole() {
		return Shut()
	}
	lent := models.WorkKey{ID: work, MemberID: member, KeyID: id, Secret: key.work(string(work))}
	if loan == AndDigests {
		lent.DigestSecret = key.digests()
	}
	return tx.Create(&lent).Error
}

// Borrow is the context for a job: it reads with the key that was lent to the work, if any, and writes with the public key.
func Borrow(tx *gorm.DB, work models.ID) (context.Context, error) {
	ctx := WithKeyring(tx.Statement.Context)
	var lent models.WorkKey
	if err := tx.Where("id = ?", work).Find(&lent).Error; err != nil || len(lent.Secret) != secretSize {
		return ctx, err
	}
	ring := KeyringOf(ctx)
	ring.current = lent.KeyID
	put(&ring.ciphers, keyName{lent.KeyID, forWork, string(work)}, Secret(lent.Secret).aead())
	if len(lent.DigestSecret) > 0 {
		put(&ring.digests, lent.KeyID, lent.DigestSecret)
	}
	return ctx, nil
}

// Reclaim destroys the keys of all work that has ended.
func Reclaim(tx *gorm.DB) error {
	return tx.Exec("DELETE FROM work_keys WHERE id NOT IN (SELECT id FROM " + busySQL() + ")").Error
}

// Busy reports whether a member has work that has not ended.
func Busy(tx *gorm.DB, member models.ID) (busy bool, err error) {
	err = tx.Raw("SELECT EXISTS (SELECT 1 FROM "+busySQL()+" WHERE member_id = ?)", member).Scan(&busy).Error
	return busy, err
}

func busySQL() string {
	var selects []string
	for _, t := range models.SealedTables() {
		if t.Busy != "" {
			selects = append(selects, t.Busy)
		}
	}
	return "(" + strings.Join(selects, " UNION ALL ") + ") busy"
}
