package transcripts

import (
	"cmp"
	"slices"
	"strconv"

	"auditorium/models"
)

// libreMessage is listed flat with a link to its parent, or nested inside it, as the person chose when exporting.
type libreMessage struct {
	ID       string                        `json:"messageId"`
	Parent   string                        `json:"parentMessageId"`
	IsUser   bool                          `json:"isCreatedByUser"`
	Model    string                        `json:"model"`
	Created  moment                        `json:"createdAt"`
	Text     string                        `json:"text"`
	Content  textOr[[]textOr[messagePart]] `json:"content"`
	Files    []struct{ Filename string }   `json:"files"`
	Children []*libreMessage               `json:"children"`
}

func (r *reading) libreChat(raw []byte) (Conversation, error) {
	source, err := decode[struct {
		ID      string                               `json:"conversationId"`
		Title   string                               `json:"title"`
		Options struct{ Model, PromptPrefix string } `json:"options"`
		Flat    []*libreMessage                      `json:"messages"`
		Nested  []*libreMessage                      `json:"messagesTree"`
	}](raw)
	if err != nil {
		return Conversation{}, err
	}
	c := Conversation{ID: source.ID, Title: source.Title, System: "LibreChat", Model: source.Options.Model}
	narrate := eachInto(func(thread *Thread, m *libreMessage) {
		turn := Turn{Role: models.SpeakerAssistant, Model: cmp.Or(m.Model, c.Model), Time: m.Created.Time}
		if m.IsUser {
			turn.Role = models.SpeakerUser
		}
		for _, file := range m.Files {
			turn.Files = appendName(turn.Files, file.Filename)
		}
		words := turn.readParts(m.Content)
		turn.Text = cmp.Or(words, m.Text)
		thread.say(turn)
	})
	messages := unnest(nil, slices.Concat(source.Flat, source.Nested), "")
	nodes := make(tree[*libreMessage], len(messages))
	for _, m := range messages {
		nodes[m.ID] = node[*libreMessage]{parent: m.Parent, time: m.Created.Time, message: m}
	}
	if slices.ContainsFunc(messages, func(m *libreMessage) bool { return nodes[m.Parent].message != nil }) {
		// Many messages have no time. LibreChat opens on the last version of each, which the export lists last.
		err = nodes.unfold(&c, messages[len(messages)-1].ID, r.options.Branches, narrate)
		if len(nodes.leaves()) > 1 {
			c.warn(GuessedBranch)
		}
	} else {
		c.Thread = narrate(messages, func(int) {})
	}
	c.remember(TraceInstructions, source.Options.PromptPrefix)
	return c, err
}

// unnest appends the messages to all, each before its children.
func unnest(all, messages []*libreMessage, parent string) []*libreMessage {
	for _, m := range messages {
		if m != nil {
			m.ID, m.Parent = cmp.Or(m.ID, strconv.Itoa(len(all))), cmp.Or(parent, m.Parent)
			all = unnest(append(all, m), m.Children, m.ID)
		}
	}
	return all
}
