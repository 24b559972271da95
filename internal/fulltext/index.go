package fulltext

import (
	"fmt"
	"strings"

	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// maxIndexed is how many bytes of one piece of content's words are indexed. It keeps a tsvector under its 1 MB.
const maxIndexed = 256 << 10

// Index makes the content findable as it now reads. Call it last, in the transaction that wrote the text.
// Removal needs no call: the database drops an entry when its content is deleted, purged or blanked.
func Index(tx *database.Tx, kind content.Kind, id models.ID) error {
	earlier, err := Position(tx, id)
	if err == nil {
		err = tx.Delete(&earlier).Error
	}
	if err = models.IfNotFound(err, nil); err != nil {
		return err
	}
	stands, err := database.Exists(tx.Table(kind.Table).Where("id = ? AND moderation <> ?", id, models.ModerationPurged))
	if err != nil || !stands {
		return err
	}
	// Reading with no key keeps whatever is sealed out of the index. It gets an entry without words, for its place among results.
	texts, err := kind.Search.Texts(tx.Keyless(), id)
	if models.IsKind(err, models.KindLocked) {
		return tx.Create(&Entry{Seq: earlier.Seq, ID: id, Kind: kind.Name}).Error
	} else if err != nil {
		return err
	}
	words := strings.Join(Words(opening(texts)), " ")
	if len(words) > maxIndexed {
		words = words[:strings.LastIndexByte(words[:maxIndexed], ' ')]
	}
	if words == "" {
		return nil
	}
	return tx.Create(&Entry{Seq: earlier.Seq, ID: id, Kind: kind.Name, Words: words}).Error
}

// opening is as much of the texts as can fill an entry, with room for their punctuation. Every writer waits while it is split.
func opening(texts []string) string {
	const most = maxIndexed * 5 / 4
	var joined strings.Builder
	for _, text := range texts {
		if room := most - joined.Len(); room > 0 {
			joined.WriteString(text[:min(len(text), room)] + "\n")
		}
	}
	return joined.String()
}

// Rebuild indexes everything afresh, as after a restore: a backup holds no index.
func Rebuild(tx *database.Tx, kinds content.Kinds) error {
	if err := tx.Where("1 = 1").Delete(&Entry{}).Error; err != nil {
		return err
	}
	selects := lists.Map(kinds.Names(content.Kind.Searchable), func(name models.TargetKind) string {
		return fmt.Sprintf("SELECT id, '%s' AS kind, created_at FROM %s", name, kinds.Named(name).Table)
	})
	var oldestFirst []Entry
	if err := tx.Raw("SELECT id, kind FROM (" + strings.Join(selects, " UNION ALL ") + ") content ORDER BY created_at, id").Scan(&oldestFirst).Error; err != nil {
		return err
	}
	for _, entry := range oldestFirst {
		if err := Index(tx, kinds.Named(entry.Kind), entry.ID); err != nil {
			return fmt.Errorf("index %s %s: %w", entry.Kind, entry.ID, err)
		}
	}
	return nil
}
