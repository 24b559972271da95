package search

import (
	"fmt"
	"strings"
	"time"

	"auditorium/internal/database"
	"auditorium/models"
)

// maxIndexed is how many bytes of one piece of content's words are indexed. It keeps a tsvector under its 1 MB.
const maxIndexed = 256 << 10

// Kind is a kind of content that can be found.
type Kind string

// The kinds.
const (
	Report      Kind = "report"
	Comment     Kind = "comment"
	Description Kind = "description"
	Dissent     Kind = "dissent"
	Finding     Kind = "finding"
)

// Kinds lists every Kind.
func Kinds() []Kind { return []Kind{Report, Comment, Description, Dissent, Finding} }

func (k Kind) table() string { return string(k) + "s" }

// Index makes the content findable as it now reads. Call it last, in the transaction that wrote the text.
// Removal needs no call: the database drops an entry when its content is deleted, purged or blanked.
func Index(tx *database.Tx, kind Kind, id models.ID) error {
	if err := tx.Where("id = ?", id).Delete(&Entry{}).Error; err != nil {
		return err
	}
	created, err := database.Column[time.Time](tx.Table(kind.table()).Where("id = ? AND moderation <> ?", id, models.ModerationPurged), "created_at")
	if err != nil || len(created) == 0 {
		return err
	}
	texts, err := kind.texts(tx, id)
	if err != nil {
		return err
	}
	words := strings.Join(Words(strings.Join(texts, "\n")), " ")
	if len(words) > maxIndexed {
		words = words[:strings.LastIndexByte(words[:maxIndexed], ' ')]
	}
	if words == "" {
		return nil
	}
	return tx.Create(&Entry{ID: id, Kind: kind, Words: words, CreatedAt: created[0]}).Error
}

// Rebuild indexes everything afresh, as after a restore: a backup holds no index.
func Rebuild(tx *database.Tx) error {
	if err := tx.Where("1 = 1").Delete(&Entry{}).Error; err != nil {
		return err
	}
	for _, kind := range Kinds() {
		ids, err := database.Column[models.ID](tx.Table(kind.table()), "id")
		if err != nil {
			return err
		}
		for _, id := range ids {
			if err := Index(tx, kind, id); err != nil {
				return fmt.Errorf("index %s %s: %w", kind, id, err)
			}
		}
	}
	return nil
}
