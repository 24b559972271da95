package chat

import (
	"context"
	"slices"
	"strings"

	"gorm.io/gorm"

	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Original is the text that a conversation was read from.
type Original struct {
	Text string `json:"text" doc:"As it was pasted. Corrections do not change it."`
}

// Reading says how to read an original. With nothing set, the speakers are found as they were at first.
type Reading struct {
	User      string `json:"user,omitempty" maxLength:"200" doc:"The label before what the member said, such as Sam."`
	Assistant string `json:"assistant,omitempty" maxLength:"200" doc:"The label before what the AI said."`
	Whole     bool   `json:"whole,omitempty" doc:"Keep it as one turn."`
}

// Original gives the text of one of the actor's pasted conversations.
func (s *Service) Original(ctx context.Context, actor models.Actor, id models.ID) (Original, error) {
	paste, err := database.One[models.Paste](ownPaste(s.DB.Read(ctx), actor, id))
	return Original{Text: paste.Text}, err
}

// DeleteOriginal is for a member who has removed something from the turns, and wants it gone for good.
func (s *Service) DeleteOriginal(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(database.KeyedBy(ctx, actor.ID), func(tx *database.Tx) error { return database.Affected(ownPaste(tx, actor, id).Delete(&models.Paste{})) })
}

// Reread replaces a conversation's turns with a fresh reading of its original.
func (s *Service) Reread(ctx context.Context, actor models.Actor, id models.ID, reading Reading) (Conversation, error) {
	original, err := s.Original(ctx, actor, id)
	if err != nil {
		return Conversation{}, err
	}
	read, err := reading.of(original.Text)
	if err != nil {
		return Conversation{}, err
	}
	current, err := s.Get(ctx, actor, id)
	if err != nil {
		return Conversation{}, err
	} else if current.HasImages() {
		return Conversation{}, models.Conflict(models.Msg("paste.error.has_images"))
	}
	change := &turnChange{aside: read.SetAside, warnings: warningNames(read.Warnings)}
	if isBareLink(original.Text) {
		change.warnings = []string{string(OnlyLink)}
	}
	for _, turn := range read.Turns {
		change.add(id, turn.Role, turn.Text)
	}
	if len(change.after) > models.MaxTurns {
		return Conversation{}, tooManyTurns("user")
	}
	taken := map[models.ID]bool{}
	for _, turn := range current.Turns {
		change.before = append(change.before, models.ConversationTurn{ID: turn.ID, Role: turn.Role, Text: turn.Text})
		if turn.Flag != nil {
			change.inherit(turn, taken)
		}
	}
	return s.amend(ctx, actor, id, change.save)
}

func (r Reading) of(text string) (transcripts.Conversation, error) {
	var problems models.Problems
	user, assistant := problems.Optional("user", r.User, models.MaxTitle), problems.Optional("assistant", r.Assistant, models.MaxTitle)
	var read transcripts.Conversation
	switch {
	case r.Whole:
		read = transcripts.PasteWhole(text)
	case user == "" && assistant == "":
		read = transcripts.Paste(text)
	case strings.EqualFold(user, assistant):
		problems.Add("assistant", models.Msg("paste.error.same_names"))
	default:
		var missing []models.Speaker
		read, missing = transcripts.PasteBetween(text, user, assistant)
		for _, role := range missing {
			problems.Add(string(role), models.Msg("paste.error.no_such_label"))
		}
	}
	if problems.Err() == nil && len(read.Turns) == 0 {
		problems.Add("user", models.Msg("chat.error.only_labels"))
	}
	return read, problems.Err()
}

// inherit gives a flagged turn's id, and so its flag, to the new turn that has its first or last line: a reply, if there is one.
func (c *turnChange) inherit(flagged Turn, taken map[models.ID]bool) {
	first, _, _ := strings.Cut(flagged.Text, "\n")
	last := flagged.Text[strings.LastIndexByte(flagged.Text, '\n')+1:]
	heir, best := -1, 0
	for i, turn := range c.after {
		opening, _, _ := strings.Cut(turn.Text, "\n")
		fit := 0
		switch {
		case taken[turn.ID]:
			continue
		case turn.Text == flagged.Text:
			fit = 3
		case strings.Contains(turn.Text, first), strings.Contains(turn.Text, last), strings.HasSuffix(first, opening), strings.HasSuffix(last, opening):
			fit = 1
		}
		if fit > 0 && turn.Role == models.SpeakerAssistant {
			fit++
		}
		if fit > best {
			heir, best = i, fit
		}
	}
	if heir >= 0 {
		c.after[heir].ID, taken[flagged.ID] = flagged.ID, true
	}
}

// HasImages reports whether any turn has one.
func (c Conversation) HasImages() bool {
	return slices.ContainsFunc(c.Turns, func(t Turn) bool { return len(t.Images) > 0 })
}

func ownPaste(tx *database.Tx, actor models.Actor, id models.ID) *gorm.DB {
	return tx.Model(&models.Paste{}).Where("conversation_id IN (?)", policies.Conversations(tx, actor).Select("id").Where("id = ?", id))
}

// setAsideKind marks the stored notes that are text set aside. They share a column with the context, and are no part of it.
const setAsideKind = "preamble"

func asideNotes(texts []string) []models.ContextNote {
	return lists.Map(texts, func(text string) models.ContextNote { return models.ContextNote{Kind: setAsideKind, Text: text} })
}

// splitNotes parts the context from what was set aside.
func splitNotes(notes []models.ContextNote) (shaping []models.ContextNote, aside []string) {
	for _, note := range notes {
		if note.Kind == setAsideKind {
			aside = append(aside, note.Text)
		} else {
			shaping = append(shaping, note)
		}
	}
	return shaping, aside
}

func warningNames(warnings []transcripts.Warning) []string {
	return lists.Map(warnings, func(w transcripts.Warning) string { return string(w) })
}
