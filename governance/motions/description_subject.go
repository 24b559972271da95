package motions

import (
	"gorm.io/gorm"

	"auditorium/audit/descriptions"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// maxOffered bounds the descriptions and findings on offer. An older one is proposed from its own page.
const maxOffered = 200

// aboutDescription is a form that offers the descriptions whose version, which the SQL names, has one of the standings.
func aboutDescription(motion *models.Motion, versionSQL string, standings ...models.Standing) proposals.Form {
	return proposals.Form{
		Subject: proposals.Reference("description", &motion.Description),
		Fields:  []proposals.Field{proposals.Number("version", &motion.Version), proposals.Token("previewed", &motion.Previewed)},
		Eligible: func(tx *database.Tx, actor models.Actor) *gorm.DB {
			return policies.Descriptions(tx, actor).Select("descriptions.id, v.title AS name, v.number AS version, v.id AS version_id").
				Joins("JOIN description_versions v ON v.id = "+versionSQL).Where("v.standing IN ?", standings).
				Order("descriptions.created_at DESC").Limit(maxOffered)
		},
	}
}

func findDescription(tx *database.Tx, actor models.Actor, motion models.Motion) (models.Description, error) {
	description, err := descriptions.Find(tx, actor, motion.Description)
	if err == nil && description.Moderation != models.ModerationVisible {
		err = models.NotFound()
	}
	return description, models.IfNotFound(err, models.Invalid("description", models.Msg("motion.error.no_description")))
}

// haltedByModeration is embedded in the kinds that would give standing, or publicity, to a description's words.
type haltedByModeration struct{}

// Blocked is true while the description is out of view, or the finding that the vote would publish it as.
func (haltedByModeration) Blocked(tx *database.Tx, proposal models.Proposal) (bool, error) {
	return database.Exists(blockingActs(tx, proposal))
}

// Waits holds the result while such an act is appealed, so that a moderator cannot defeat a vote by an act that a jury reverses.
func (haltedByModeration) Waits(tx *database.Tx, proposal models.Proposal) (bool, error) {
	return database.Exists(tx.Model(&models.Appeal{}).Where("state = ? AND act_id IN (?)", models.AppealPending, blockingActs(tx, proposal).Select("id")))
}

func blockingActs(tx *database.Tx, proposal models.Proposal) *gorm.DB {
	targets := tx.Where("target_id = ?", proposal.SubjectID)
	if proposal.Matter.Publish {
		targets = targets.Or("target_id IN (SELECT id FROM findings WHERE description_id = ? AND withdrawn_at IS NULL)", proposal.SubjectID)
	}
	return tx.Model(&models.ModerationAct{}).Where(targets).
		Where("kind IN ? AND state IN ?", []models.ActKind{models.ActHide, models.ActQuarantine}, []models.ActState{models.ActInForce, models.ActPurged})
}
