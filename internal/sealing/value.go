package sealing

import (
	"bytes"
	"crypto/cipher"
	"encoding/base64"
	"strings"

	"auditorium/models"
)

// A sealed value is a header and a ciphertext, which is in base64 in a text column:
//
//	$sealed$KEY$USE$DETAIL$TABLE$COLUMN$ROW$CIPHERTEXT
//
// The header is the cipher's associated data. A plain value that happens to begin with the mark is stored behind the escape,
// so that nobody's words can pass for a sealed value.
const (
	mark         = "$sealed$"
	escape       = mark + "="
	headerFields = 6
	// keyEnd is the length of the mark and a key's id.
	keyEnd = len(mark) + 16
	// padTo hides the length of short values, such as yes and no.
	padTo = 16
)

// place is where a value belongs.
type place struct{ table, column, row string }

// isBlank is true of what is stored as it is, so that SQL can still ask whether a column is empty.
func isBlank(text string) bool { return text == "" || text == "null" || text == "[]" || text == "{}" }

// keyOf is the key that a stored value, or its start, is sealed to. It is empty for a plain one.
func keyOf(stored string) models.ID {
	if len(stored) < keyEnd || !strings.HasPrefix(stored, mark) || strings.HasPrefix(stored, escape) {
		return ""
	}
	return models.ID(stored[len(mark):keyEnd])
}

func sealValue(aead cipher.AEAD, name keyName, at place, plain []byte, asText bool) any {
	header := []byte(mark + strings.Join([]string{string(name.key), string(name.use), name.detail, at.table, at.column, at.row}, "$") + "$")
	padded := make([]byte, (len(plain)/padTo+1)*padTo)
	padded[copy(padded, plain)] = 0x80
	if asText {
		return string(base64.RawStdEncoding.AppendEncode(header, aead.Seal(nil, nil, padded, header)))
	}
	return aead.Seal(bytes.Clone(header), nil, padded, header)
}

// openValue gives a value's words, and the place that they were sealed for. The caller checks that they were found there.
func openValue(ring *Keyring, stored []byte, asText bool) ([]byte, place, error) {
	fields := bytes.SplitN(stored[len(mark):], []byte("$"), headerFields+1)
	if len(fields) <= headerFields {
		return nil, place{}, Damaged()
	}
	at, sealed := place{string(fields[3]), string(fields[4]), string(fields[5])}, fields[headerFields]
	header := stored[:len(stored)-len(sealed)]
	aead, err := ring.opener(keyName{models.ID(fields[0]), use(fields[1]), string(fields[2])})
	if err != nil {
		return nil, at, err
	}
	if asText {
		if sealed, err = base64.RawStdEncoding.AppendDecode(nil, sealed); err != nil {
			return nil, at, Damaged()
		}
	}
	padded, err := aead.Open(nil, nil, sealed, header)
	end := bytes.LastIndexByte(padded, 0x80)
	if err != nil || end < 0 {
		return nil, at, Damaged()
	}
	return padded[:end], at, nil
}
