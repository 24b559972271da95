package chat

import (
	"cmp"
	"context"
	"slices"

	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// Patch changes a conversation. What is left out stays.
type Patch struct {
	Title  *string      `json:"title,omitempty"`
	System *string      `json:"system,omitempty"`
	Turns  []Correction `json:"turns,omitempty" doc:"Only for a pasted conversation."`
}

// Correction puts right who said one turn, and what.
type Correction struct {
	ID   models.ID      `json:"id"`
	Role models.Speaker `json:"role" enum:"user,assistant"`
	Text *string        `json:"text,omitempty" doc:"A line that starts with \"Me:\" or \"AI:\" begins a new turn. Empty text removes the turn."`
}

// Revise renames a conversation, or corrects the speakers of a pasted one.
func (s *Service) Revise(ctx context.Context, actor models.Actor, id models.ID, patch Patch) (Conversation, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Conversation, error) {
		conversation, err := find(tx, actor, id)
		if err != nil {
			return Conversation{}, err
		}
		models.Apply(&conversation.Title, patch.Title)
		models.Apply(&conversation.System, patch.System)
		var problems models.Problems
		conversation.Title = problems.Required("title", conversation.Title, models.MaxTitle)
		conversation.System = problems.Optional("system", conversation.System, models.MaxTitle)
		if err := problems.Err(); err != nil {
			return Conversation{}, err
		}
		if len(patch.Turns) > 0 {
			if err := correct(tx, &conversation, patch.Turns); err != nil {
				return Conversation{}, err
			}
		}
		if err := tx.Save(&conversation).Error; err != nil {
			return Conversation{}, err
		}
		return s.load(tx, actor, id)
	})
}

func correct(tx *database.Tx, conversation *models.Conversation, corrections []Correction) error {
	if conversation.Origin != models.ConversationPasted {
		return models.Conflict(models.Msg("chat.error.not_pasted"))
	}
	before, err := turnsOf(tx, conversation.ID)
	if err != nil {
		return err
	}
	holders, err := database.Column[models.ID](tx.Model(&models.TurnImage{}).Where("conversation_id = ?", conversation.ID), "turn_id")
	if err != nil {
		return err
	}
	var problems models.Problems
	byID := map[models.ID]Correction{}
	for _, correction := range corrections {
		byID[correction.ID] = correction
	}
	var after []models.ConversationTurn
	var removed []models.ID
	for _, turn := range before {
		correction, given := byID[turn.ID]
		delete(byID, turn.ID)
		if !given {
			after = append(after, turn)
		} else if parts := correction.apply(&problems, turn); len(parts) > 0 {
			after = append(after, parts...)
		} else if slices.Contains(holders, turn.ID) { // Clearing misread text must not cost the screenshot.
			turn.Text = ""
			after = append(after, turn)
		} else {
			removed = append(removed, turn.ID)
		}
	}
	switch {
	case len(byID) > 0:
		problems.Add("turns", models.Msg("redaction.unknown_turn"))
	case len(after) == 0:
		problems.Add("turns", models.Msg("chat.error.nothing_left"))
	case len(after) > models.MaxTurns:
		return tooManyTurns("turns")
	}
	if err := problems.Err(); err != nil {
		return err
	}
	conversation.Warnings = slices.DeleteFunc(conversation.Warnings, func(w string) bool {
		return w == string(transcripts.GuessedSpeakers) || w == string(OnlyLink) && (len(after) > 1 || !isBareLink(after[0].Text))
	})
	conversation.Fingerprint = fingerprint(lists.Map(after, spoken))
	return replaceTurns(tx, after, removed)
}

// apply gives the turns that one turn becomes. The first keeps its id, and so its flag.
func (c Correction) apply(problems *models.Problems, turn models.ConversationTurn) []models.ConversationTurn {
	models.OneOf(problems, "turns", c.Role, models.Speakers())
	turn.Role = c.Role
	text := problems.Optional("turns", *cmp.Or(c.Text, &turn.Text), models.MaxTurn)
	if text == turn.Text {
		return []models.ConversationTurn{turn}
	}
	var parts []models.ConversationTurn
	for _, part := range transcripts.Split(c.Role, text) {
		turn.Role, turn.Text = part.Role, part.Text
		parts, turn.ID = append(parts, turn), models.NewID()
	}
	return parts
}

func replaceTurns(tx *database.Tx, turns []models.ConversationTurn, removed []models.ID) error {
	if err := tx.Where("turn_id IN ?", removed).Delete(&models.TurnFlag{}).Error; err != nil {
		return err
	}
	if err := tx.Where("id IN ?", removed).Delete(&models.ConversationTurn{}).Error; err != nil {
		return err
	}
	for position, turn := range turns {
		turn.Position = position
		if err := tx.Save(&turn).Error; err != nil {
			return err
		}
	}
	return nil
}

func tooManyTurns(field string) error {
	return models.Invalid(field, models.Msg("chat.error.too_many_turns").Int("limit", models.MaxTurns))
}
