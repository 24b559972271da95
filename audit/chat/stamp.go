package chat

import "auditorium/models"

// Stamp changes with all that Revise can change.
func (c Conversation) Stamp() models.Stamp {
	parts := []any{c.Title, c.System, c.SetAside}
	if c.Origin == models.ConversationPasted {
		for _, turn := range c.Turns {
			parts = append(parts, turn.ID, turn.Role, turn.Text)
		}
	}
	return models.StampOf(parts...)
}

// Stamp changes with what the flag says.
func (f Flag) Stamp() models.Stamp { return models.StampOf(f.FlagContent) }
