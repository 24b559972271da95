package policies

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// CommonTargets are those that no member wrote, so that an act on one is every member's to see and to appeal.
func CommonTargets() []models.TargetKind {
	return []models.TargetKind{models.TargetFinding, models.TargetReply, models.TargetMerge}
}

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
		concerns = concerns.Or("moderation_acts.target_kind IN ?", CommonTargets()).
			Or("moderation_acts.id IN (SELECT act_id FROM jurors WHERE jurors.member_id = ?)", actor.ID)
	}
	return tx.Model(&models.ModerationAct{}).Where(concerns)
}
