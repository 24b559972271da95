package transcripts

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"auditorium/models"
)

// Some ShareGPT sets saved the page's HTML in place of a reply's text.
var savedAsHTML = regexp.MustCompile(`^(?:<div class="markdown|<p>)`)

// message is one message in OpenAI's form, in ShareGPT's, or in that of a browser's exporting tool.
type message struct {
	Role      string                        `json:"role"`
	From      string                        `json:"from"`
	Content   textOr[[]textOr[messagePart]] `json:"content"`
	Parts     textOr[[]textOr[messagePart]] `json:"parts"`
	Value     *string                       `json:"value"`
	Say       *string                       `json:"say"`
	Text      *string                       `json:"text"`
	Refusal   string                        `json:"refusal"`
	Reasoning string                        `json:"reasoning_content"`
	ToolCalls []struct {
		Function struct{ Name string }
	} `json:"tool_calls"`
}

type messagePart struct {
	Type    string                         `json:"type"`
	Text    textOr[struct{ Value string }] `json:"text"`
	Refusal string                         `json:"refusal"`
	Name    string                         `json:"name"`
	Thought bool                           `json:"thought"`
	Image   textOr[struct{ URL string }]   `json:"image_url"`
}

// tell adds the message to thread, as a turn built on the given one, as context, or as a mark.
func (m *message) tell(thread *Thread, turn Turn) {
	name := cmp.Or(m.Role, m.From)
	role, spoken := speakerNamed(name)
	if m.Reasoning != "" {
		turn.mark(omitted(models.OmittedReasoning, ""))
	}
	plain := cmp.Or(m.Value, m.Say, m.Text)
	if role == models.SpeakerAssistant && m.Value != nil && savedAsHTML.MatchString(*m.Value) {
		plain = new(htmlText(*m.Value))
	}
	turn.Text = paragraphs([]string{turn.readParts(m.Content), turn.readParts(m.Parts), m.Refusal})
	if plain != nil {
		turn.Text = cmp.Or(turn.Text, *plain)
	}
	for _, call := range m.ToolCalls {
		turn.mark(omitted(models.OmittedTool, call.Function.Name))
	}
	if turn.Text == "" && !m.Content.known && !m.Parts.known && plain == nil && len(m.ToolCalls) == 0 {
		turn.mark(omitted(models.OmittedUnknown, "")) // Its words are under a name that is not known here.
	}
	switch {
	case spoken:
		turn.Role = role
		thread.say(turn)
	case name == "system", name == "developer":
		thread.remember(TraceInstructions, turn.Text)
	case slices.Contains([]string{"tool", "function", "function_call", "observation"}, name):
		thread.leaveOut(models.SpeakerAssistant, omitted(models.OmittedTool, ""))
	default:
		thread.leaveOut(models.SpeakerAssistant, omitted(models.OmittedUnknown, name))
	}
}

// readParts gives the words of a message's content, and puts its images and marks on the turn.
func (t *Turn) readParts(content textOr[[]textOr[messagePart]]) string {
	texts := []string{content.text}
	for _, either := range content.rich {
		switch part := either.rich; {
		case part.Thought, slices.Contains([]string{"thinking", "think", "reasoning", "redacted_thinking"}, part.Type):
			t.mark(omitted(models.OmittedReasoning, ""))
		case either.text != "", part.Type == "" && part.Text.known, slices.Contains([]string{"text", "input_text", "output_text", "refusal"}, part.Type):
			texts = append(texts, either.text, part.Text.text, part.Text.rich.Value, part.Refusal)
		case part.Type == "image_url", part.Type == "input_image":
			t.Images = append(t.Images, linkedImage(cmp.Or(part.Image.text, part.Image.rich.URL)))
		case part.Type == "input_audio":
			t.mark(omitted(models.OmittedAudio, ""))
		case slices.Contains([]string{"file", "input_file", "image", "image_file", "document"}, part.Type):
			t.mark(omitted(models.OmittedAttachment, ""))
		case strings.HasPrefix(part.Type, "tool_"):
			t.mark(omitted(models.OmittedTool, part.Name))
		default:
			t.mark(omitted(models.OmittedUnknown, part.Type))
		}
	}
	return paragraphs(texts)
}

// linkedImage keeps the bytes of a data URL. Any other address is only a name: it is never fetched.
func linkedImage(url string) Image {
	if header, data, found := strings.Cut(url, ";base64,"); found && strings.HasPrefix(header, "data:") {
		return Image{base64: data}
	}
	return Image{Name: line(url, titleLength)}
}

// messageList is a record that holds its messages in order, under whichever name its format uses.
type messageList struct {
	ID            string                 `json:"id"`
	Title         string                 `json:"title"`
	Model         string                 `json:"model"`
	System        string                 `json:"system"`
	Messages      []*message             `json:"messages"`
	Conversations []*message             `json:"conversations"`
	Items         []*message             `json:"items"`
	Metadata      struct{ Title string } `json:"metadata"`
}

func listedMessages(raw []byte) (Conversation, error) {
	source, err := decode[messageList](raw)
	if err != nil {
		return Conversation{}, err
	}
	c := Conversation{ID: source.ID, Title: cmp.Or(source.Title, source.Metadata.Title), Model: source.Model}
	c.remember(TraceInstructions, source.System)
	all, named := slices.Concat(source.Messages, source.Conversations, source.Items), false
	for _, m := range all {
		if m != nil {
			named = named || m.Role != "" || m.From != ""
			m.tell(&c.Thread, Turn{Model: source.Model})
		}
	}
	if len(all) > 0 && !named || source.Messages == nil && source.Conversations == nil && source.Items == nil {
		return c, ReasonNotAChat
	}
	return c, nil
}
