package fulltext

import (
	"fmt"
	"strings"

	"auditorium/internal/database"
	"auditorium/internal/lists"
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
	Drive       Kind = "drive"
)

// Kinds lists every Kind.
func Kinds() []Kind { return []Kind{Report, Comment, Description, Dissent, Finding, Drive} }

func (k Kind) table() string { return string(k) + "s" }

// Index makes the content findable as it now reads. Call it last, in the transaction that wrote the text.
// Removal needs no call: the database drops an entry when its content is deleted, purged or blanked.
func Index(tx *database.Tx, kind Kind, id models.ID) error {
	earlier, err := Position(tx, id)
	if err == nil {
		err = tx.Delete(&earlier).Error
	}
	if err = models.IfNotFound(err, nil); err != nil {
		return err
	}
	stands, err := database.Exists(tx.Table(kind.table()).Where("id = ? AND moderation <> ?", id, models.ModerationPurged))
	if err != nil || !stands {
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
	return tx.Create(&Entry{Seq: earlier.Seq, ID: id, Kind: kind, Words: words}).Error
}

// Rebuild indexes everything afresh, as after a restore: a backup holds no index.
func Rebuild(tx *database.Tx) error {
	if err := tx.Where("1 = 1").Delete(&Entry{}).Error; err != nil {
		return err
	}
	selects := lists.Map(Kinds(), func(kind Kind) string {
		return fmt.Sprintf("SELECT id, '%s' AS kind, created_at FROM %s", kind, kind.table())
	})
	var oldestFirst []Entry
	if err := tx.Raw("SELECT id, kind FROM (" + strings.Join(selects, " UNION ALL ") + ") content ORDER BY created_at, id").Scan(&oldestFirst).Error; err != nil {
		return err
	}
	for _, entry := range oldestFirst {
		if err := Index(tx, entry.Kind, entry.ID); err != nil {
			return fmt.Errorf("index %s %s: %w", entry.Kind, entry.ID, err)
		}
	}
	return nil
}
