package chat

import (
	"cmp"
	"context"
	"slices"

	"gorm.io/gorm/clause"

	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// Patch changes a conversation. What is left out stays.
type Patch struct {
	Title    *string          `json:"title,omitempty"`
	System   *string          `json:"system,omitempty"`
	Turns    []Correction     `json:"turns,omitempty" maxItems:"2000" doc:"Only for a pasted conversation."`
	SetAside *AsideCorrection `json:"set_aside,omitempty" doc:"Replaces all that a paste has set aside."`
}

// AsideCorrection puts right what was set aside.
type AsideCorrection struct {
	Role models.Speaker `json:"role,omitempty" enum:"user,assistant" doc:"Who said it, which makes it the first turn. Without this it stays aside."`
	Text string         `json:"text"`
}

// Correction puts right who said one turn, and what.
type Correction struct {
	ID   models.ID      `json:"id"`
	Role models.Speaker `json:"role" enum:"user,assistant"`
	Text *string        `json:"text,omitempty" doc:"A new line that starts with \"Me:\" or \"AI:\" begins a new turn. Empty text removes the turn."`
}

// Revise renames a conversation, or corrects a pasted one.
func (s *Service) Revise(ctx context.Context, actor models.Actor, id models.ID, patch Patch) (Conversation, error) {
	checkSeen := func(tx *database.Tx) error {
		return models.CheckSeenView(ctx, func() (Conversation, error) { return s.load(tx, actor, id) })
	}
	var change *turnChange
	if len(patch.Turns) > 0 || patch.SetAside != nil {
		var err error
		if change, err = planCorrection(s.DB.Read(ctx), actor, id, patch); err != nil {
			return Conversation{}, cmp.Or(checkSeen(s.DB.Read(ctx)), err)
		}
	}
	return s.amend(ctx, actor, id, func(tx *database.Tx, conversation *models.Conversation) error {
		if err := checkSeen(tx); err != nil {
			return err
		}
		models.Apply(&conversation.Title, patch.Title)
		models.Apply(&conversation.System, patch.System)
		var problems models.Problems
		conversation.Title = problems.Required("title", conversation.Title, models.MaxTitle)
		conversation.System = problems.Optional("system", conversation.System, models.MaxTitle)
		if err := problems.Err(); err != nil || change == nil {
			return err
		}
		return change.save(tx, conversation)
	})
}

// amend changes one of the actor's conversations, and reads it back once the write lock is free.
func (s *Service) amend(ctx context.Context, actor models.Actor, id models.ID, change func(*database.Tx, *models.Conversation) error) (Conversation, error) {
	err := s.DB.Write(database.KeyedBy(ctx, actor.ID), func(tx *database.Tx) error {
		conversation, err := find(tx, actor, id)
		if err != nil {
			return err
		}
		if err := change(tx, &conversation); err != nil {
			return err
		}
		return tx.Save(&conversation).Error
	})
	if err != nil {
		return Conversation{}, err
	}
	return s.Get(ctx, actor, id)
}

// turnChange is what a paste is to become. It is worked out before the write lock is taken, since that means parsing.
type turnChange struct {
	before, after []models.ConversationTurn
	aside         []string
	warnings      []string
}

func planCorrection(tx *database.Tx, actor models.Actor, id models.ID, patch Patch) (*turnChange, error) {
	conversation, err := find(tx, actor, id)
	switch {
	case err != nil:
		return nil, err
	case conversation.Origin != models.ConversationPasted:
		return nil, models.Conflict(models.Msg("chat.error.not_pasted"))
	case len(patch.Turns) > models.MaxTurns:
		return nil, tooManyTurns("turns")
	}
	var change turnChange
	if change.before, err = turnsOf(tx, id); err != nil {
		return nil, err
	}
	withImages, err := database.Column[models.ID](tx.Model(&models.TurnImage{}).Where("conversation_id = ?", id), "turn_id")
	if err != nil {
		return nil, err
	}
	var problems models.Problems
	// Once nothing is aside, the correction is from a form that was sent twice.
	if _, change.aside = splitNotes(conversation.Context); patch.SetAside != nil && len(change.aside) > 0 {
		change.correctAside(&problems, id, *patch.SetAside)
	}
	change.correctTurns(&problems, patch.Turns, withImages)
	if len(change.after) > models.MaxTurns {
		return nil, tooManyTurns("turns")
	} else if err := problems.Err(); err != nil {
		return nil, err
	}
	change.warnings = slices.DeleteFunc(conversation.Warnings, func(w string) bool {
		return w == string(transcripts.GuessedSpeakers) || w == string(OnlyLink) && (len(change.after) > 1 || !isBareLink(change.after[0].Text))
	})
	return &change, nil
}

func (c *turnChange) correctAside(problems *models.Problems, conversation models.ID, correction AsideCorrection) {
	text := problems.Optional("set_aside", correction.Text, maxPaste)
	switch c.aside = nil; {
	case text == "":
	case correction.Role == "":
		c.aside = []string{text}
	default:
		models.OneOf(problems, "set_aside", correction.Role, models.Speakers())
		c.add(conversation, correction.Role, text)
	}
}

// add appends a new turn, or several if the text is past the limit for one.
func (c *turnChange) add(conversation models.ID, role models.Speaker, text string) {
	for _, piece := range pieces(text, models.MaxTurn) {
		c.after = append(c.after, models.ConversationTurn{ID: models.NewID(), ConversationID: conversation, Role: role, Text: piece})
	}
}

func (c *turnChange) correctTurns(problems *models.Problems, corrections []Correction, withImages []models.ID) {
	byID := map[models.ID]Correction{}
	for _, correction := range corrections {
		byID[correction.ID] = correction
	}
	for _, turn := range c.before {
		correction, given := byID[turn.ID]
		delete(byID, turn.ID)
		if !given {
			c.after = append(c.after, turn)
		} else if parts := correction.apply(problems, turn); len(parts) > 0 {
			c.after = append(c.after, parts...)
		} else if slices.Contains(withImages, turn.ID) { // Clearing misread text must not cost the screenshot.
			turn.Text = ""
			c.after = append(c.after, turn)
		}
	}
	if len(byID) > 0 {
		problems.Add("turns", models.Msg("redaction.unknown_turn"))
	} else if len(c.after) == 0 {
		problems.Add("turns", models.Msg("chat.error.nothing_left"))
	}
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
	for _, part := range transcripts.Split(c.Role, turn.Text, text) {
		turn.Role, turn.Text = part.Role, part.Text
		parts, turn.ID = append(parts, turn), models.NewID()
	}
	return parts
}

// save refuses if the turns are no longer those that the change was worked out from.
func (c *turnChange) save(tx *database.Tx, conversation *models.Conversation) error {
	stored, err := turnsOf(tx, conversation.ID)
	if err != nil {
		return err
	}
	if !slices.EqualFunc(stored, c.before, func(a, b models.ConversationTurn) bool { return a.ID == b.ID && a.Role == b.Role && a.Text == b.Text }) {
		return models.Conflict(models.Msg("paste.error.changed"))
	}
	stays := map[models.ID]bool{}
	for i := range c.after {
		c.after[i].Position, stays[c.after[i].ID] = i, true
	}
	removed := slices.DeleteFunc(lists.Map(stored, func(t models.ConversationTurn) models.ID { return t.ID }), func(id models.ID) bool { return stays[id] })
	if err := tx.Where("turn_id IN ?", removed).Delete(&models.TurnFlag{}).Error; err != nil {
		return err
	}
	if err := tx.Where("id IN ?", removed).Delete(&models.ConversationTurn{}).Error; err != nil {
		return err
	}
	conversation.Context, conversation.Warnings = asideNotes(c.aside), c.warnings
	conversation.Fingerprint = fingerprint(lists.Map(c.after, spoken))
	const batch = 100
	update := clause.OnConflict{Columns: []clause.Column{{Name: "id"}}, DoUpdates: clause.AssignmentColumns([]string{"position", "role", "text"})}
	return tx.Clauses(update).CreateInBatches(c.after, batch).Error
}

func tooManyTurns(field string) error {
	return models.Invalid(field, models.Msg("chat.error.too_many_turns").Int("limit", models.MaxTurns))
}
