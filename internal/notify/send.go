// Package notify tells members, in the pages, that something happened.
package notify

import (
	"slices"

	"auditorium/internal/database"
	"auditorium/models"
)

// Send tells each member once, and points them to a page. It skips those who muted the topic, and empty ids, such as
// those of authors who left.
func Send(tx *database.Tx, kind models.NoticeKind, path string, members ...models.ID) error {
	muted, err := database.Keyed(tx.Where("topic = ?", kind.Topic()), func(m models.MutedTopic) models.ID { return m.MemberID })
	if err != nil {
		return err
	}
	var rows []models.Notification
	for _, member := range slices.Compact(slices.Sorted(slices.Values(members))) {
		if _, skip := muted[member]; !skip && member != "" {
			rows = append(rows, models.Notification{ID: models.NewID(), MemberID: member, Kind: kind, Path: path})
		}
	}
	return database.CreateAll(tx, rows)
}

// Unread counts what the member has not yet seen.
func Unread(tx *database.Tx, member models.ID) (int, error) {
	return database.Count(tx.Model(&models.Notification{}).Where("member_id = ? AND NOT seen", member))
}
