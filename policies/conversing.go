package policies

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Conversations selects the actor's own. Nobody sees anyone else's.
func Conversations(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.Conversation{}).Where("conversations.member_id = ?", actor.ID)
}

// ConversationTurns selects the turns of the actor's own conversations.
func ConversationTurns(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.ConversationTurn{}).
		Where("EXISTS (?)", Conversations(tx, actor).Select("1").Where("conversations.id = conversation_turns.conversation_id"))
}

// TurnFlags selects the actor's own flags on turns.
func TurnFlags(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.TurnFlag{}).Where("turn_flags.member_id = ?", actor.ID)
}

// Imports selects the actor's own imports that have not expired.
func Imports(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.Import{}).Where("imports.member_id = ? AND imports.expires_at > ?", actor.ID, tx.Now)
}
