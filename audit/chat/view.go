package chat

import (
	"cmp"

	"auditorium/audit/guidance"
	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Conversation is one of the viewer's own conversations.
type Conversation struct {
	Summary
	Turns       []Turn               `json:"turns"`
	Context     []models.ContextNote `json:"context" doc:"Custom instructions and memory. They reach evidence only when picked."`
	Warnings    []string             `json:"warnings" doc:"Guesses that were made in reading it."`
	SetAside    []string             `json:"set_aside,omitempty" doc:"Text that was taken for the product’s own, such as a sidebar, and not for part of the talk."`
	HasOriginal bool                 `json:"has_original,omitempty" doc:"The pasted text is kept, and can be read again."`
	Guidance    string               `json:"next_guidance" doc:"Exactly the guidance that the next reply would have."`
	Guided      bool                 `json:"guidance_enabled"`
}

// Turn is one message.
type Turn struct {
	ID        models.ID      `json:"id"`
	Role      models.Speaker `json:"role" enum:"user,assistant"`
	Text      string         `json:"text"`
	Reasoning string         `json:"reasoning,omitempty" doc:"What the model wrote to itself first. It is not part of the text, and never evidence."`
	Backend   string         `json:"backend,omitempty" doc:"The back end that wrote a reply made here."`
	System    string         `json:"system,omitempty" doc:"That back end's system."`
	models.Generation
	Outcome  models.Outcome        `json:"outcome,omitempty" doc:"For a reply made here: complete, refused, cut_off or empty."`
	Guidance string                `json:"guidance,omitempty" doc:"Exactly the guidance that this reply had."`
	Unguided *models.UnguidedReply `json:"without_guidance,omitempty"`
	Images   []Image               `json:"images,omitempty"`
	Files    []string              `json:"files,omitempty" doc:"The names of what was attached."`
	LeftOut  []models.Omission     `json:"left_out,omitempty" doc:"What the export had at this turn that was not kept."`
	Flag     *Flag                 `json:"flag,omitempty"`
}

// Image is a picture in a turn.
type Image struct {
	Media  models.ID `json:"media,omitempty" doc:"The stored image; absent where the export lacked the file."`
	Prompt string    `json:"prompt,omitempty" doc:"What the product asked its image model for."`
	Text   string    `json:"text,omitempty" doc:"The words of a screenshot: its turn, and those that follow up to the next image."`
}

// Alt is the best account of an image that there is, for those who cannot see it.
func (i Image) Alt() string { return pieces(cmp.Or(i.Text, i.Prompt), images.MaxAlt)[0] }

func (s *Service) load(tx *database.Tx, actor models.Actor, id models.ID) (Conversation, error) {
	record, err := find(tx, actor, id)
	if err != nil {
		return Conversation{}, err
	}
	turns, err := turnsOf(tx, id)
	if err != nil {
		return Conversation{}, err
	}
	flags, err := database.Keyed(policies.TurnFlags(tx, actor).Where("conversation_id = ?", id), func(f models.TurnFlag) models.ID { return f.TurnID })
	if err != nil {
		return Conversation{}, err
	}
	pictures, err := database.All[models.TurnImage](tx.Where("conversation_id = ?", id).Order("position"))
	if err != nil {
		return Conversation{}, err
	}
	shown := map[models.ID][]Image{}
	for _, picture := range pictures {
		shown[picture.TurnID] = append(shown[picture.TurnID], Image{Media: picture.ImageID, Prompt: picture.Prompt})
	}
	view := Conversation{Summary: s.summary(record, len(flags)), Warnings: record.Warnings}
	view.Context, view.SetAside = splitNotes(record.Context)
	if record.Origin == models.ConversationPasted {
		if view.HasOriginal, err = database.Exists(ownPaste(tx, actor, id)); err != nil {
			return Conversation{}, err
		}
	}
	view.Turns = lists.Map(turns, func(t models.ConversationTurn) Turn {
		t.Generation.Model = t.Model
		turn := Turn{
			ID: t.ID, Role: t.Role, Text: t.Text, Outcome: t.Outcome, Guidance: t.Guidance,
			Unguided: t.Unguided, Images: shown[t.ID], Files: t.Files, LeftOut: t.LeftOut,
			Reasoning: t.Reasoning, Backend: t.Backend, System: t.System, Generation: t.Generation,
		}
		if flag, flagged := flags[t.ID]; flagged {
			turn.Flag = new(viewFlag(flag))
		}
		return turn
	})
	if record.Origin == models.ConversationPasted {
		transcribe(view.Turns)
	}
	settings, err := guidance.SettingsOf(tx, actor)
	if err != nil {
		return Conversation{}, err
	}
	view.Guided = settings.Enabled
	view.Guidance, err = guidance.For(tx, actor, id)
	return view, err
}

// Spoken is the turn as evidence holds it.
func (t Turn) Spoken() models.Turn {
	return models.Turn{Role: t.Role, Text: t.Text, Flagged: t.Flag != nil}
}

func spoken(t models.ConversationTurn) models.Turn { return models.Turn{Role: t.Role, Text: t.Text} }
