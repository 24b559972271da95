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

// message is one message in OpenAI's form, or in ShareGPT's.
type message struct {
	Role    string                        `json:"role"`
	Content textOr[[]textOr[messagePart]] `json:"content"`
	Refusal string                        `json:"refusal"`
	From    string                        `json:"from"`
	Value   string                        `json:"value"`
}

type messagePart struct {
	Type    string `json:"type"`
	Text    string `json:"text"`
	Refusal string `json:"refusal"`
	Image   textOr[struct {
		URL string `json:"url"`
	}] `json:"image_url"`
}

// tell adds the message to thread, as a turn built on the given one or as context. It counts the parts it does not know.
func (m *message) tell(thread *Thread, turn Turn) (unknown int) {
	name := cmp.Or(m.Role, m.From)
	role, spoken := speakerNamed(name)
	texts := []string{m.Content.text, m.Refusal, m.Value}
	if role == models.SpeakerAssistant && savedAsHTML.MatchString(m.Value) {
		texts[2] = htmlText(m.Value)
	}
	for _, part := range m.Content.rich {
		switch part.rich.Type {
		case "", "text", "input_text", "output_text", "refusal":
			texts = append(texts, part.text, part.rich.Text, part.rich.Refusal)
		case "image_url", "input_image":
			turn.Images = append(turn.Images, linkedImage(cmp.Or(part.rich.Image.text, part.rich.Image.rich.URL)))
		case "input_audio", "file", "thinking", "tool_use", "tool_result":
		default:
			unknown++
		}
	}
	switch {
	case spoken:
		turn.Role, turn.Text = role, paragraphs(texts)
		thread.say(turn)
	case name == "system", name == "developer":
		thread.remember(TraceInstructions, paragraphs(texts))
	case !slices.Contains([]string{"tool", "function", "function_call", "observation"}, name):
		unknown++
	}
	return unknown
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
	ID            string     `json:"id"`
	Title         string     `json:"title"`
	Model         string     `json:"model"`
	System        string     `json:"system"`
	Messages      []*message `json:"messages"`
	Conversations []*message `json:"conversations"`
	Items         []*message `json:"items"`
}

func listedMessages(raw []byte) (Conversation, error) {
	source, err := decode[messageList](raw)
	if err != nil {
		return Conversation{}, err
	}
	c := Conversation{ID: source.ID, Title: source.Title, Model: source.Model}
	c.remember(TraceInstructions, source.System)
	all, named := slices.Concat(source.Messages, source.Conversations, source.Items), false
	for _, m := range all {
		if m != nil {
			named = named || m.Role != "" || m.From != ""
			c.UnknownParts += m.tell(&c.Thread, Turn{Model: source.Model})
		}
	}
	if len(all) > 0 && !named {
		return c, ReasonNotAChat
	}
	return c, nil
}

// looseMessages gathers a conversation whose messages are the records of the file.
type looseMessages struct {
	conversation   Conversation
	records, bytes int
}

func (l *looseMessages) add(raw []byte) error {
	m, err := decode[message](raw)
	if err != nil {
		return err
	}
	l.records, l.bytes = l.records+1, l.bytes+len(raw)
	if !l.tooLarge() {
		l.conversation.UnknownParts += m.tell(&l.conversation.Thread, Turn{})
	}
	return nil
}

func (l *looseMessages) tooLarge() bool {
	return l.bytes > maxRecordBytes || l.records > maxRecordValues/4
}

func (r *reading) flushLoose() error {
	gathered := r.loose
	r.loose = looseMessages{}
	switch {
	case gathered.records == 0:
		return nil
	case gathered.tooLarge():
		r.skip(ReasonTooLarge, "")
		return nil
	}
	return r.emit(gathered.conversation)
}
