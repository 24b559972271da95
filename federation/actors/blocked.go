package actors

import (
	"slices"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// MarkBlocked brings every stored actor's Blocked into line with the rules.
func MarkBlocked(tx *database.Tx) error {
	blocks, err := database.Keyed(tx.Select("domain").Where("policy = ?", models.PeerBlocked), func(r models.PeerRule) string { return r.Domain })
	if err != nil {
		return err
	}
	known, err := database.All[models.RemoteActor](tx.Distinct("domain", "blocked"))
	if err != nil {
		return err
	}
	for _, actor := range known {
		blocked := slices.ContainsFunc(policies.CoveringDomains(actor.Domain), func(domain string) bool { return blocks[domain].Domain != "" })
		if blocked == actor.Blocked {
			continue
		}
		if err := tx.Model(&models.RemoteActor{}).Where("domain = ?", actor.Domain).Update("blocked", blocked).Error; err != nil {
			return err
		}
	}
	return nil
}
