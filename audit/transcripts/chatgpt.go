package transcripts

import (
	"cmp"
	"strings"

	"auditorium/models"
)

type gptConversation struct {
	ConversationID string `json:"conversation_id"`
	ID             string `json:"id"`
	Title          string `json:"title"`
	Created        moment `json:"create_time"`
	Current        string `json:"current_node"`
	Model          string `json:"default_model_slug"`
	Mapping        map[string]struct {
		Parent  string      `json:"parent"`
		Message *gptMessage `json:"message"`
	} `json:"mapping"`
}

type gptMessage struct {
	Author struct {
		Role string `json:"role"`
	} `json:"author"`
	Recipient string `json:"recipient"`
	Created   moment `json:"create_time"`
	Content   struct {
		Type         string             `json:"content_type"`
		Parts        []textOr[*gptPart] `json:"parts"`
		Text         string             `json:"text"`
		Profile      string             `json:"user_profile"`
		Instructions string             `json:"user_instructions"`
		Memory       string             `json:"model_set_context"`
	} `json:"content"`
	Metadata struct {
		Model       string         `json:"model_slug"`
		Hidden      bool           `json:"is_visually_hidden_from_conversation"`
		References  []gptReference `json:"content_references"`
		Attachments []struct {
			Name string `json:"name"`
		} `json:"attachments"`
		OwnWords struct {
			AboutUser  string `json:"about_user_message"`
			AboutModel string `json:"about_model_message"`
		} `json:"user_context_message_data"`
	} `json:"metadata"`
}

type gptPart struct {
	Type     string `json:"content_type"`
	Text     string `json:"text"`
	Pointer  string `json:"asset_pointer"`
	Metadata struct {
		Dalle struct {
			Prompt string `json:"prompt"`
		} `json:"dalle"`
	} `json:"metadata"`
}

func (r *reading) chatGPT(raw []byte) (Conversation, error) {
	source, err := decode[gptConversation](raw)
	if err != nil {
		return Conversation{}, err
	}
	c := Conversation{ID: cmp.Or(source.ConversationID, source.ID), Title: source.Title, System: "ChatGPT", Started: source.Created.Time}
	if source.Model != "auto" {
		c.Model = source.Model
	}
	nodes := make(tree[*gptMessage], len(source.Mapping))
	for id, entry := range source.Mapping {
		n := node[*gptMessage]{parent: entry.Parent, message: entry.Message}
		if entry.Message != nil {
			n.time = entry.Message.Created.Time
		}
		nodes[id] = n
	}
	err = nodes.unfold(&c, source.Current, r.options.Branches, func(messages []*gptMessage, mark func(int)) Thread {
		teller := gptTeller{conversation: &c, imageName: r.imageName}
		for _, message := range messages {
			if message != nil {
				teller.tell(message)
			}
			mark(len(teller.Turns))
		}
		return teller.Thread
	})
	return c, err
}

// gptTeller reads one path through a ChatGPT conversation.
type gptTeller struct {
	Thread
	conversation *Conversation
	imageName    func(ref string) string
	// drawing is set while the last turn holds generated images and awaits the words that go with them.
	drawing bool
}

func (t *gptTeller) tell(m *gptMessage) {
	own := m.Metadata.OwnWords
	switch {
	case own.AboutUser != "" || own.AboutModel != "":
		t.remember(TraceInstructions, own.AboutUser, own.AboutModel)
	case m.Content.Type == "user_editable_context":
		t.remember(TraceInstructions, unfenced(m.Content.Profile), unfenced(m.Content.Instructions))
	case m.Content.Type == "model_editable_context":
		t.remember(TraceMemory, m.Content.Memory)
	case m.Recipient == "bio":
		t.remember(TraceMemory, cmp.Or(t.turn(m).Text, m.Content.Text))
	case m.Metadata.Hidden, m.Recipient != "" && m.Recipient != "all":
	default:
		t.visible(m)
	}
}

func (t *gptTeller) visible(m *gptMessage) {
	switch m.Content.Type {
	case "text", "multimodal_text", "":
	case "code", "execution_output", "thoughts", "reasoning_recap", "tether_quote", "sonic_webpage", "tether_browsing_display", "system_error":
		return
	default:
		t.conversation.UnknownParts++
		return
	}
	turn := t.turn(m)
	role, spoken := speakerNamed(m.Author.Role)
	switch {
	case spoken:
		turn.Role = role
	case m.Author.Role != "system" && len(turn.Images) > 0:
		turn.Role, turn.Text, turn.Files = models.SpeakerAssistant, "", nil // A tool's words are meant for the model.
	default:
		return
	}
	if turn.Text == "" && len(turn.Images) == 0 && len(turn.Files) == 0 {
		return
	}
	if t.drawing && turn.Role == models.SpeakerAssistant {
		last := len(t.Turns) - 1
		turn.Images, t.Turns = append(t.Turns[last].Images, turn.Images...), t.Turns[:last]
	}
	t.drawing = !spoken
	t.say(turn)
}

func (t *gptTeller) turn(m *gptMessage) Turn {
	turn := Turn{Model: cmp.Or(m.Metadata.Model, t.conversation.Model), Time: m.Created.Time}
	var texts []string
	for _, part := range m.Content.Parts {
		if part.rich == nil {
			texts = append(texts, part.text)
			continue
		}
		switch part.rich.Type {
		case "image_asset_pointer":
			turn.Images = append(turn.Images, t.image(part.rich))
		case "audio_transcription", "text":
			texts = append(texts, part.rich.Text)
		case "audio_asset_pointer", "real_time_user_audio_video_asset_pointer":
		default:
			t.conversation.UnknownParts++
		}
	}
	if turn.Text = paragraphs(texts); m.Author.Role == "assistant" {
		turn.Text = withoutMarkers(turn.Text, m.Metadata.References)
	}
	for _, attachment := range m.Metadata.Attachments {
		turn.Files = appendName(turn.Files, attachment.Name)
	}
	return turn
}

func (t *gptTeller) image(part *gptPart) Image {
	image := Image{Ref: part.Pointer, Prompt: clean(part.Metadata.Dalle.Prompt)}
	if _, id, found := strings.Cut(part.Pointer, "://"); found {
		image.Ref = id
	}
	if t.imageName != nil {
		image.Name = t.imageName(image.Ref)
	}
	return image
}

func appendName(names []string, name string) []string {
	if name = line(name, models.MaxTitle); name != "" {
		return append(names, name)
	}
	return names
}
