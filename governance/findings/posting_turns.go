package findings

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// PostingMark is how far the telling of a finding had got, when it was read. Whoever then composes it outside the write lock
// can tell from this what happened meanwhile.
type PostingMark struct {
	ID models.ID
	// Digest is that of the latest announcement.
	Digest string
	// PostingTurns counts the steps in which its posts have been written.
	PostingTurns int64
}

// ReadPostingMark reads the mark of a finding, whether or not it stands.
func ReadPostingMark(tx *database.Tx, id models.ID) (PostingMark, error) {
	return database.One[PostingMark](tx.Table("findings").Select("id", "digest", "posting_turns").Where("id = ?", id))
}

// TakeTurn claims the next step in writing the finding's posts. It fails if another has taken one since the mark was read.
func (m *PostingMark) TakeTurn(tx *database.Tx) (taken bool, _ error) {
	claim := tx.Table("findings").Where("id = ? AND posting_turns = ?", m.ID, m.PostingTurns).UpdateColumn("posting_turns", gorm.Expr("posting_turns + 1"))
	m.PostingTurns++
	return claim.RowsAffected == 1, claim.Error
}

// NotePosted says what the posts are about to tell. If that is ahead of the latest announcement, the next Refresh announces
// whatever it finds. It would otherwise miss words that were shared, posted and taken back before it ran.
func (m *PostingMark) NotePosted(tx *database.Tx, digest string) error {
	if digest == m.Digest {
		return nil
	}
	unsettled := unsettledDigest()
	noted := tx.Table("findings").Where("id = ? AND digest = ?", m.ID, m.Digest).UpdateColumn("digest", unsettled)
	if noted.RowsAffected == 1 {
		m.Digest = unsettled
	}
	return noted.Error
}
