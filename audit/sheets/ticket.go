package sheets

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"strings"

	"auditorium/internal/database"
	"auditorium/models"
)

// ticket is a waiting spreadsheet's id as its uploader knows it: the record's id, a hyphen, and a secret that is never stored.
type ticket models.ID

func newTicket() ticket { return ticket(string(models.NewID()) + "-" + strings.ToLower(rand.Text())) }

func (t ticket) sheet() models.ID {
	id, _, _ := strings.Cut(string(t), "-")
	return models.ID(id)
}

// key opens one part and no other, so that a job can be given the images without the cells.
func (t ticket) key(part models.ID) []byte {
	mac := hmac.New(sha256.New, []byte(t))
	mac.Write([]byte(part))
	return mac.Sum(nil)
}

func newAEAD(key []byte) (cipher.AEAD, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

func (t ticket) seal(id models.ID, plain []byte) (models.SheetPart, error) {
	aead, err := newAEAD(t.key(id))
	if err != nil {
		return models.SheetPart{}, err
	}
	return models.SheetPart{ID: id, SheetID: t.sheet(), Data: aead.Seal(nil, nil, plain, nil)}, nil
}

// partCost is how many times its size a part takes on its way to or from the database.
const partCost = 4

func partSize(tx *database.Tx, id models.ID) (size int64, _ error) {
	err := tx.Model(&models.SheetPart{}).Select("octet_length(data)").Where("id = ?", id).Scan(&size).Error
	return size, err
}

// openPart is models.NotFound for a wrong key too.
func openPart(tx *database.Tx, id models.ID, key []byte) ([]byte, error) {
	part, err := database.One[models.SheetPart](tx.Where("id = ?", id))
	if err != nil {
		return nil, err
	}
	aead, err := newAEAD(key)
	if err != nil {
		return nil, err
	}
	plain, err := aead.Open(part.Data[:0], nil, part.Data, nil)
	if err != nil {
		return nil, models.NotFound()
	}
	return plain, nil
}
