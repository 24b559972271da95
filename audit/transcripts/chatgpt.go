package transcripts

import (
	"cmp"
	"slices"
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
		Name string `json:"name"`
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
	if source.Mapping == nil {
		return c, ReasonNotAChat
	}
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
	// showing is set while the last turn holds generated images or a canvas, and awaits the words that go with them.
	showing bool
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
		t.remember(TraceMemory, t.turn(m).Text)
	case strings.HasPrefix(m.Recipient, "canmore."):
		turn, call := t.turn(m), m.Content.Text
		if len(m.Content.Parts) > 0 {
			call = m.Content.Parts[0].text
		}
		turn.Role = models.SpeakerAssistant
		turn.Text, turn.LeftOut = canvasText(call)
		turn.resolveMarkers(m.Metadata.References)
		t.show(turn, true)
	case m.Recipient != "" && m.Recipient != "all":
		t.leaveOut(models.SpeakerAssistant, omitted(models.OmittedTool, m.Recipient))
	default:
		t.visible(m)
	}
}

func (t *gptTeller) visible(m *gptMessage) {
	role, spoken := speakerNamed(m.Author.Role)
	role = cmp.Or(role, models.SpeakerAssistant)
	turn := t.turn(m)
	turn.Role = role
	fromTool := m.Author.Role == "tool" || m.Author.Role == "function"
	switch kind := m.Content.Type; {
	case kind == "thoughts", kind == "reasoning_recap":
		t.leaveOut(role, omitted(models.OmittedReasoning, ""))
	case fromTool && len(turn.Images) > 0 && !m.Metadata.Hidden:
		turn.Text, turn.Files = "", nil // A tool's words are meant for the model.
		t.show(turn, true)
	case fromTool && (t.showing || m.Author.Name == "bio"): // It only confirms what is kept.
	case fromTool, slices.Contains([]string{"code", "execution_output", "tether_quote", "sonic_webpage", "tether_browsing_display"}, kind):
		t.leaveOut(role, omitted(models.OmittedTool, m.Author.Name))
	case m.Metadata.Hidden, m.Author.Role == "system", kind == "system_error":
		if turn.hasContent() {
			t.leaveOut(role, omitted(models.OmittedHidden, ""))
		}
	case !spoken, kind != "text" && kind != "multimodal_text" && kind != "":
		t.leaveOut(role, omitted(models.OmittedUnknown, kind))
	default:
		t.show(turn, false)
	}
}

// show adds a turn, joined to the images or canvas that it goes with. awaits is set where it is one of those itself.
func (t *gptTeller) show(turn Turn, awaits bool) {
	if !turn.hasContent() {
		t.say(turn)
		return
	}
	if last := len(t.Turns) - 1; t.showing && turn.Role == models.SpeakerAssistant && len(t.Turns[last].Text) < bufferSize {
		shown := t.Turns[last]
		turn.Text, turn.Images = paragraphs([]string{shown.Text, turn.Text}), append(shown.Images, turn.Images...)
		turn.LeftOut, t.Turns = append(shown.LeftOut, turn.LeftOut...), t.Turns[:last]
	}
	t.say(turn)
	t.showing = awaits && len(t.Turns) > 0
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
			turn.mark(omitted(models.OmittedAudio, ""))
		default:
			turn.mark(omitted(models.OmittedUnknown, part.rich.Type))
		}
	}
	if turn.Text = cmp.Or(paragraphs(texts), m.Content.Text); m.Author.Role == "assistant" {
		turn.resolveMarkers(m.Metadata.References)
	}
	for _, attachment := range m.Metadata.Attachments {
		turn.Files = appendName(turn.Files, attachment.Name)
	}
	return turn
}

// canvasText takes the words out of a call that writes, changes or comments on a canvas. A change is not applied to
// the earlier text: the person may have edited that by hand, and the result would be a document that never existed.
func canvasText(call string) (string, []models.Omission) {
	source, err := decode[struct {
		Content  string
		Updates  []struct{ Pattern, Replacement string }
		Comments []struct{ Comment string }
	}]([]byte(call))
	if err != nil {
		return call, nil // A reply that was stopped part of the way through.
	}
	texts := []string{source.Content}
	var marks []models.Omission
	for _, update := range source.Updates {
		if texts = append(texts, update.Replacement); update.Pattern != ".*" {
			marks = []models.Omission{omitted(models.OmittedUnchanged, "")}
		}
	}
	for _, comment := range source.Comments {
		texts = append(texts, comment.Comment)
	}
	if paragraphs(texts) == "" && marks == nil {
		marks = []models.Omission{omitted(models.OmittedUnknown, "canvas")}
	}
	return paragraphs(texts), marks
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
