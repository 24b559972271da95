package policies

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Acts selects the acts of moderation whose reasons the actor may read. The ledger tells other members that they happened.
func Acts(tx *database.Tx, actor models.Actor) *gorm.DB {
	if actor.IsModerator() {
		return tx.Model(&models.ModerationAct{})
	}
	return ActsConcerning(tx, actor)
}

// ActsConcerning selects the acts that fall on the actor or on the whole community, or on whose jury they sit.
func ActsConcerning(tx *database.Tx, actor models.Actor) *gorm.DB {
	concerns := tx.Where("moderation_acts.member_id = ?", actor.ID)
	if actor.IsMember() {
		concerns = concerns.Or("moderation_acts.common").
			Or("moderation_acts.id IN (SELECT act_id FROM jurors WHERE jurors.member_id = ?)", actor.ID)
	}
	return tx.Model(&models.ModerationAct{}).Where(concerns)
}

// AdoptedFindings selects the actor's copies of findings, less those whose words nobody may be shown.
func AdoptedFindings(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.AdoptedFinding{}).Where("adopted_findings.member_id = ?", actor.ID).
		Where(`NOT EXISTS (SELECT 1 FROM findings f LEFT JOIN descriptions d ON d.id = f.description_id
			WHERE f.id = adopted_findings.finding_id AND ? IN (f.moderation, d.moderation))`, models.ModerationQuarantined)
}
