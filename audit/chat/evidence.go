package chat

import (
	"context"
	"slices"
	"strings"

	"auditorium/audit/redaction"
	"auditorium/audit/reports"
	"auditorium/internal/lists"
	"auditorium/models"
)

// Selection says which parts of a conversation become evidence, and what to hide in them.
type Selection struct {
	Turns      []models.ID `json:"turns" required:"false" doc:"The ids of the turns to include."`
	Images     []models.ID `json:"images,omitempty" doc:"The media ids of the images to include."`
	Context    []int       `json:"context,omitempty" doc:"The positions of the custom instructions and memories to include."`
	Redact     []string    `json:"redact,omitempty" doc:"Words and phrases to hide wherever they occur."`
	WholeWords bool        `json:"whole_words,omitempty" doc:"Leave longer words that merely contain one of them."`
	Reveal     []string    `json:"reveal,omitempty" doc:"Suggested phrases to leave in. All others are hidden."`
}

// Excerpt is evidence as a report would hold it.
type Excerpt struct {
	Evidence    []models.Evidence      `json:"evidence"`
	Suggestions []redaction.Suggestion `json:"suggestions" doc:"E-mail addresses and phone numbers in what was chosen."`
	Unmatched   []string               `json:"unmatched" doc:"Phrases to hide that occur nowhere in what was chosen, perhaps through a slip."`

	redactor redaction.Redactor
}

// Proposed is where choosing starts: each flagged turn with the one before it, or every turn if none is flagged.
func (c Conversation) Proposed() Selection {
	var selection Selection
	for i, turn := range c.Turns {
		if c.Flags > 0 && turn.Flag == nil && (i+1 == len(c.Turns) || c.Turns[i+1].Flag == nil) || len(selection.Turns) == models.MaxTurns {
			continue
		}
		if turn.isUnreadScreenshot(c.Origin) {
			selection.Images = append(selection.Images, turn.Images[0].Media)
		} else if turn.Text != "" || len(turn.LeftOut) == 0 { // As evidence, a turn that was not kept would read as silence.
			selection.Turns = append(selection.Turns, turn.ID)
		}
	}
	return selection
}

// Preview is the evidence that a selection gives. It stores nothing.
func (s *Service) Preview(ctx context.Context, actor models.Actor, id models.ID, selection Selection) (Excerpt, error) {
	conversation, err := s.Get(ctx, actor, id)
	if err != nil {
		return Excerpt{}, err
	}
	return conversation.Excerpt(ctx, selection)
}

// Draft starts a private draft of a report from a selection, with the words of the flags on the chosen turns.
func (s *Service) Draft(ctx context.Context, actor models.Actor, id models.ID, selection Selection) (models.ID, error) {
	conversation, err := s.Get(ctx, actor, id)
	if err != nil {
		return "", err
	}
	excerpt, err := conversation.Excerpt(ctx, selection)
	if err != nil {
		return "", err
	}
	var reasons []string
	for _, turn := range conversation.Turns {
		if turn.Flag != nil && turn.Flag.Reason != "" && slices.Contains(selection.Turns, turn.ID) {
			reasons = append(reasons, turn.Flag.Reason)
		}
	}
	return s.Reports.SaveDraft(ctx, actor, reports.Filing{ReportContent: models.ReportContent{
		System: conversation.systemOf(conversation.replies(selection)), Evidence: excerpt.Evidence,
		Observation: pieces(excerpt.redactor.Text(strings.Join(reasons, "\n\n")), models.MaxText)[0],
	}})
}

// Excerpt copies the chosen parts, and redacts the copy.
func (c Conversation) Excerpt(ctx context.Context, selection Selection) (Excerpt, error) {
	chosen, err := c.choose(ctx, selection)
	if err != nil {
		return Excerpt{}, err
	}
	excerpt := Excerpt{Suggestions: redaction.Suggest(chosen...)}
	phrases := slices.Clone(selection.Redact)
	for _, suggestion := range excerpt.Suggestions {
		if !slices.Contains(selection.Reveal, suggestion.Phrase) {
			phrases = append(phrases, suggestion.Phrase)
		}
	}
	if excerpt.redactor, err = redaction.New(phrases, selection.WholeWords); err != nil {
		return Excerpt{}, err
	}
	excerpt.Evidence = lists.Map(chosen, excerpt.redactor.Evidence)
	excerpt.Unmatched = excerpt.redactor.Unmatched(selection.Redact, chosen...)
	return excerpt, nil
}

func (c Conversation) choose(ctx context.Context, selection Selection) ([]models.Evidence, error) {
	positions := make(map[models.ID]int, len(c.Turns))
	for i, turn := range c.Turns {
		positions[turn.ID] = i + 1
	}
	chosen := lists.Map(selection.Turns, func(id models.ID) int { return positions[id] - 1 })
	chosen = slices.DeleteFunc(chosen, func(i int) bool { return i >= 0 && c.Turns[i].isUnreadScreenshot(c.Origin) })
	words, noWords := redaction.Excerpt(lists.Map(c.Turns, Turn.Spoken), chosen)
	if noWords != nil && len(chosen) > 0 {
		return nil, noWords
	}
	words.Model = provenance(ctx, c.replies(selection))
	for position, note := range c.Context {
		if slices.Contains(selection.Context, position) {
			words.Context = append(words.Context, note.Text)
		}
	}
	pictures := models.Evidence{Kind: models.EvidenceImages, Model: words.Model}
	for _, turn := range c.Turns {
		for _, image := range turn.Images {
			if image.Media != "" && slices.Contains(selection.Images, image.Media) {
				pictures.Images = append(pictures.Images, models.Picture{Media: string(image.Media), Alt: image.Alt(), Flagged: turn.Flag != nil})
			}
		}
	}
	if len(pictures.Images) == 0 {
		return []models.Evidence{words}, noWords
	} else if len(chosen) == 0 {
		return []models.Evidence{pictures}, nil
	}
	return []models.Evidence{words, pictures}, nil
}
