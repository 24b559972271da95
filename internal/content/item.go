package content

import (
	"encoding/json"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Item is a row of any kind, under common names. It has its author's id, so it never reaches a page or the API.
type Item struct {
	models.TargetRef
	AuthorID, ParentID models.ID
	Anonymous          bool
	// Common content has become the community's.
	Common            bool
	Moderation        models.ModerationState
	Title, Text, HTML string
	// Edition changes with any words that are not among those above, such as tags.
	Edition string
	// Document is a JSON object, for content that is stored as one. Title and Text are read from its "content".
	Document string
	Evidence []models.Evidence `gorm:"serializer:json"`
}

// shared selects, as t, the items that their authors still share with members.
func (k Kind) shared(tx *database.Tx) *gorm.DB {
	query := tx.Table(k.Table + " AS t")
	if k.Text.Join != "" {
		query = query.Joins(k.Text.Join)
	}
	if k.Text.Shared != "" {
		query = query.Where(k.Text.Shared)
	}
	return query
}

// Read is those of the items that members can still read or that moderators have taken out of view, short of a purge.
func (k Kind) Read(tx *database.Tx, ids []models.ID) ([]Item, error) {
	rows, err := database.All[Item](k.shared(tx).Select("t.id AS target_id, "+k.Text.Columns).Where("t.id IN ?", ids))
	if err != nil {
		return nil, err
	}
	var items []Item
	for _, item := range rows {
		if item.Moderation == models.ModerationPurged {
			continue
		}
		if item.Document != "" {
			var document struct{ Content struct{ Title, Text string } }
			if err := json.Unmarshal([]byte(item.Document), &document); err != nil {
				return nil, err
			}
			item.Title, item.Text = document.Content.Title, document.Content.Text
		}
		item.TargetKind = k.Name
		items = append(items, item)
	}
	return items, nil
}

// SetState hides an item or shows it again. Every scope honours the state.
func (k Kind) SetState(tx *database.Tx, id models.ID, state models.ModerationState) error {
	if err := tx.Table(k.Table).Where("id = ?", id).Update("moderation", state).Error; err != nil || k.Moderation.StateChanged == nil {
		return err
	}
	return k.Moderation.StateChanged(tx, id)
}

// WithTwins is the target, and whatever is moderated with it.
func (kinds Kinds) WithTwins(tx *database.Tx, target models.TargetRef) ([]models.TargetRef, error) {
	var twins []models.TargetRef
	if query := kinds.Named(target.TargetKind).Moderation.Twins; query != "" {
		if err := tx.Raw(query, target.TargetID).Scan(&twins).Error; err != nil {
			return nil, err
		}
	}
	return append(twins, target), nil
}

// Purge destroys an item's words and every copy of them. It returns the item's images, which the caller must discard.
func (kinds Kinds) Purge(tx *database.Tx, target models.TargetRef) (images []models.ID, err error) {
	kind := kinds.Named(target.TargetKind)
	if kind.Images.Of != "" {
		if err := tx.Raw(kind.Images.Of, target.TargetID).Scan(&images).Error; err != nil {
			return nil, err
		}
	}
	if err := ForgetWithChildren(tx, target.TargetID); err != nil {
		return nil, err
	}
	// Copies go first, as some are found by the original's words.
	for _, other := range kinds {
		if purge := other.PurgeCopies[kind.Name]; purge != nil {
			if err := purge(tx, target.TargetID); err != nil {
				return nil, err
			}
		}
	}
	return images, kind.Moderation.Purge(tx, target.TargetID)
}
