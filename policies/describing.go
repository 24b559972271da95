package policies

import (
	"math"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// DescriptionPlaces is Descriptions, and also the markers above the dissent of those that were withdrawn or that a
// moderator took out of view. It is for finding dissent, and never for reading a description's words.
func DescriptionPlaces(tx *database.Tx, actor models.Actor) *gorm.DB {
	inView := Unmoderated(tx.DB, "descriptions", actor)
	disputed := "EXISTS (SELECT 1 FROM dissents disputing WHERE disputing.description_id = descriptions.id)"
	return ForMembers(tx.Model(&models.Description{}).Where(inView.Or(disputed)), actor)
}

// Variants selects the variants that the actor may see.
func Variants(tx *database.Tx, actor models.Actor) *gorm.DB {
	return Unmoderated(tx.Model(&models.Variant{}), "variants", actor).
		Where("variants.description_id IN (?)", Descriptions(tx, actor).Select("id"))
}

// Translations selects the translations that the actor may see.
func Translations(tx *database.Tx, actor models.Actor) *gorm.DB {
	return Unmoderated(tx.Model(&models.Translation{}), "translations", actor).
		Where("translations.description_id IN (?)", Descriptions(tx, actor).Select("id"))
}

// Stances selects the actor's own stances.
func Stances(tx *database.Tx, actor models.Actor) *gorm.DB {
	return ownCopies(tx.Model(&models.Stance{}), "stances", actor)
}

// StanceChanges selects the actor's own history of stances.
func StanceChanges(tx *database.Tx, actor models.Actor) *gorm.DB {
	return ownCopies(tx.Model(&models.StanceChange{}), "stance_changes", actor)
}

// ownCopies lets a member keep words that a moderator has since hidden, but not those that nobody may be shown.
func ownCopies(query *gorm.DB, table string, actor models.Actor) *gorm.DB {
	barred := []models.ModerationState{models.ModerationQuarantined, models.ModerationPurged}
	return sealing.InReach(query, table).Where(table+".member_id = ?", actor.ID).
		Where("NOT EXISTS (SELECT 1 FROM descriptions d WHERE d.id = "+table+".description_id AND d.moderation IN ?)", barred).
		Where("NOT EXISTS (SELECT 1 FROM variants v WHERE v.id = "+table+".variant_id AND v.moderation IN ?)", barred)
}

// Backings selects the backings that count towards the minority standing: those of established members.
func Backings(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Backing{}).Where("NOT backings.released AND backings.member_id IN (?)", Established(tx).Select("id"))
}

// MinorityThreshold is how many backers make a minority, given the number of active members: ⌈√A / 2⌉, held within 2 to 5.
func MinorityThreshold(active int) int {
	return min(max(int(math.Ceil(math.Sqrt(float64(active))/2)), 2), 5)
}
