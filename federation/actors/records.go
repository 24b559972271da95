package actors

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"gorm.io/gorm/clause"

	"auditorium/internal/database"
	"auditorium/models"
)

// RememberFor outlasts the retries of every known server.
const RememberFor = 45 * 24 * time.Hour

// Retire remembers that an actor is done with one of its ids: it was deleted, undone, replaced or dealt with.
// The record binds that actor alone, so nobody can retire an id of someone else's.
func Retire(tx *database.Tx, actor, iri string, period time.Duration) error {
	record := models.ActivityRecord{Digest: recordDigest(actor, iri), ExpiresAt: tx.Now.Add(period)}
	return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&record).Error
}

// Unretire lets an id be used again, once its server is seen to serve it.
func Unretire(tx *database.Tx, actor, iri string) error {
	return tx.Where("digest = ?", recordDigest(actor, iri)).Delete(&models.ActivityRecord{}).Error
}

// Retired reports whether the actor has retired the id, or has itself been deleted.
func Retired(tx *database.Tx, actor, iri string) (bool, error) {
	return database.Exists(tx.Model(&models.ActivityRecord{}).
		Where("digest IN ? AND expires_at > ?", []string{recordDigest(actor, iri), recordDigest(actor, actor)}, tx.Now))
}

func recordDigest(actor, iri string) string {
	sum := sha256.Sum256([]byte(actor + " " + iri))
	return hex.EncodeToString(sum[:])
}

// Prune forgets old activities, and actors that nothing refers to.
func (d *Directory) Prune(ctx context.Context) error {
	return d.db.Write(ctx, func(tx *database.Tx) error {
		if err := tx.Where("expires_at <= ?", tx.Now).Delete(&models.ActivityRecord{}).Error; err != nil {
			return err
		}
		return tx.Where(`fetched_at < ? AND iri NOT IN (
			SELECT actor FROM followers UNION SELECT actor FROM subscriptions UNION SELECT actor FROM outside_replies
			UNION SELECT owner FROM remote_posts UNION SELECT owner FROM uptakes UNION SELECT remote_actor FROM findings
			UNION SELECT remote_actor FROM responses)`,
			tx.Now.Add(-RememberFor)).Delete(&models.RemoteActor{}).Error
	})
}
