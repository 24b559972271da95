package chat

import (
	"cmp"
	"slices"
	"strings"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// instructions is the system prompt of a conversation's next reply: its own custom instructions and memory, then guidance.
func instructions(notes []models.ContextNote, guidance string) string {
	texts := append(lists.Map(notes, func(note models.ContextNote) string { return note.Text }), guidance)
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}

// copyOf stores a conversation from elsewhere again as one held here. The original stays as the record of what the
// other product said, which a later import or a correction may still change.
func copyOf(tx *database.Tx, actor models.Actor, id models.ID, turns []models.ConversationTurn) (models.Conversation, error) {
	original, err := find(tx, actor, id)
	if err != nil {
		return original, err
	}
	pictures, err := database.All[models.TurnImage](tx.Where("conversation_id = ?", id))
	if err != nil {
		return original, err
	}
	held := models.Conversation{
		ID: models.NewID(), MemberID: actor.ID, Origin: models.ConversationHeld, Title: original.Title, System: original.System, StartedAt: tx.Now,
	}
	held.Context, _ = splitNotes(original.Context)
	copies, renamed := slices.Clone(turns), map[models.ID]models.ID{}
	for i := range copies {
		turn := &copies[i]
		renamed[turn.ID] = models.NewID()
		turn.ID, turn.ConversationID = renamed[turn.ID], held.ID
		if turn.Role == models.SpeakerAssistant {
			turn.System = cmp.Or(turn.System, original.System)
		}
	}
	pictures = slices.DeleteFunc(pictures, func(picture models.TurnImage) bool { return renamed[picture.TurnID] == "" })
	for i, picture := range pictures {
		pictures[i].ID, pictures[i].ConversationID, pictures[i].TurnID = models.NewID(), held.ID, renamed[picture.TurnID]
	}
	if err := tx.Create(&held).Error; err != nil {
		return held, err
	}
	if err := database.CreateAll(tx, copies); err != nil {
		return held, err
	}
	return held, database.CreateAll(tx, pictures)
}
