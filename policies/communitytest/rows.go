package communitytest

import (
	"slices"
	"strings"

	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

// Notices is the kinds of the person's notifications, oldest first.
func (p Person) Notices() []models.NoticeKind {
	c := p.community
	c.t.Helper()
	return Must(database.Column[models.NoticeKind](c.Read().Model(&models.Notification{}).Where("member_id = ?", p.ID).Order("created_at"), "kind"))(c.t)
}

// SetSuspended does to the account what a moderator's act, or its undoing, would.
func (p Person) SetSuspended(suspended bool) {
	p.community.t.Helper()
	p.community.Write(func(tx *database.Tx) error {
		return tx.Model(&models.Member{ID: p.ID}).Update("suspended", suspended).Error
	})
}

// TablesHolding names each table in which one of the texts is stored.
func (c *Community) TablesHolding(texts ...string) []string {
	c.t.Helper()
	return slices.DeleteFunc(dbtest.Traces(c.t, c.DB, texts...), func(trace string) bool { return !strings.Contains(trace, " in table ") })
}
