package models

import (
	"crypto/rand"
	"database/sql/driver"
	"fmt"
	"strings"
)

// ID identifies a record. It is random, so it reveals neither time nor order.
//
// The empty ID is stored as NULL. A comparison with a visitor's ID therefore matches no row, whether by = or by <>.
type ID string

const idLength = 16 // 80 bits

// NewID draws an ID.
func NewID() ID { return ID(strings.ToLower(rand.Text()[:idLength])) }

// Value implements driver.Valuer. What no database could hold names no record, and so is NULL too.
func (id ID) Value() (driver.Value, error) {
	if id == "" || !Storable(string(id)) {
		return nil, nil
	}
	return string(id), nil
}

// Scan implements sql.Scanner.
func (id *ID) Scan(value any) error {
	switch text := value.(type) {
	case nil:
		*id = ""
	case string:
		*id = ID(text)
	case []byte:
		*id = ID(text)
	default:
		return fmt.Errorf("cannot read an id from %T", value)
	}
	return nil
}

// WellFormed reports whether NewID could have drawn it.
func (id ID) WellFormed() bool {
	return len(id) == idLength && strings.Trim(string(id), "abcdefghijklmnopqrstuvwxyz234567") == ""
}
