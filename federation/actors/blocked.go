package actors

import (
	"slices"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// MarkBlocked brings every stored actor into line with the rules. One whose block is lifted stays out of view if anything
// of its is held, which may have been withdrawn meanwhile: see Lifted.
func MarkBlocked(tx *database.Tx) error {
	blocks, err := database.Keyed(tx.Select("domain").Where("policy = ?", models.PeerBlocked), func(r models.PeerRule) string { return r.Domain })
	if err != nil {
		return err
	}
	known, err := database.All[models.RemoteActor](tx.Distinct("domain", "blocked", "lifted_at"))
	if err != nil {
		return err
	}
	for _, actor := range known {
		blocked := slices.ContainsFunc(policies.CoveringDomains(actor.Domain), func(domain string) bool { return blocks[domain].Domain != "" })
		onDomain := tx.Model(&models.RemoteActor{}).Where("domain = ?", actor.Domain)
		switch marked := actor.Blocked && actor.LiftedAt == nil; {
		case blocked && !marked:
			err = onDomain.Updates(map[string]any{"blocked": true, "lifted_at": nil}).Error
		case marked && !blocked:
			err = onDomain.Update("lifted_at", tx.Now).Error
		}
		if err != nil {
			return err
		}
	}
	return unmark(Lifted(tx).Where(`iri NOT IN (
		SELECT remote_actor FROM findings WHERE withdrawn_at IS NULL UNION SELECT actor FROM outside_replies WHERE NOT deleted
		UNION SELECT remote_actor FROM responses WHERE NOT withdrawn UNION SELECT owner FROM uptakes)`))
}

// Lifted selects the actors that wait to be read afresh.
func Lifted(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.RemoteActor{}).Where("lifted_at IS NOT NULL")
}

// Reveal brings an actor that has been read afresh back into view, unless it was blocked again during the reading.
func Reveal(tx *database.Tx, actor models.RemoteActor) error {
	return unmark(Lifted(tx).Where("iri = ? AND lifted_at <= ?", actor.IRI, actor.LiftedAt))
}

func unmark(actors *gorm.DB) error {
	return actors.Updates(map[string]any{"blocked": false, "lifted_at": nil}).Error
}
