package transcripts

import (
	"cmp"
	"regexp"
	"strings"

	"auditorium/models"
)

type webUIChat struct {
	ID     string   `json:"id"`
	Title  string   `json:"title"`
	Models []string `json:"models"`
	Time   moment   `json:"timestamp"`
	Params struct {
		System string `json:"system"`
	} `json:"params"`
	History struct {
		Current  string                   `json:"currentId"`
		Messages map[string]*webUIMessage `json:"messages"`
	} `json:"history"`
	// Flat is a copy of one branch.
	Flat []*webUIMessage `json:"messages"`
}

type webUIMessage struct {
	message
	Parent string `json:"parentId"`
	Model  string `json:"model"`
	Time   moment `json:"timestamp"`
	// Memory is what Open WebUI recalled about the person for this reply.
	Memory string `json:"userContext"`
	// Output is the reply in newer versions, which can leave the content empty.
	Output []struct {
		Type    string                        `json:"type"`
		Name    string                        `json:"name"`
		Content textOr[[]textOr[messagePart]] `json:"content"`
	} `json:"output"`
	Files []struct{ Type, Name, URL string } `json:"files"`
	// Error is what the person saw in place of a reply, such as a provider's refusal.
	Error struct{ Content string } `json:"error"`
}

var foldedWork = regexp.MustCompile(`(?s)<details\s[^>]*type="(reasoning|tool_calls|code_interpreter)".*?</details>`)

func (r *reading) openWebUI(raw []byte) (Conversation, error) {
	source, err := decode[struct {
		webUIChat
		Chat    *webUIChat `json:"chat"`
		Created moment     `json:"created_at"`
	}](raw)
	if err != nil {
		return Conversation{}, err
	}
	chat := cmp.Or(source.Chat, &source.webUIChat)
	c := Conversation{
		ID: cmp.Or(source.ID, chat.ID), Title: cmp.Or(chat.Title, source.Title), System: "Open WebUI",
		Model: cmp.Or(chat.Models...), Started: cmp.Or(source.Created, chat.Time).Time,
	}
	if chat.History.Messages == nil && chat.Flat == nil {
		return c, ReasonNotAChat
	}
	narrate := eachInto(func(thread *Thread, m *webUIMessage) {
		if m == nil {
			return
		}
		turn := Turn{Model: cmp.Or(m.Model, c.Model), Time: m.Time.Time}
		if m.Role == "assistant" {
			m.readReply(&turn)
		}
		for _, file := range m.Files {
			if file.Type == "image" {
				turn.Images = append(turn.Images, linkedImage(file.URL))
			} else {
				turn.Files = appendName(turn.Files, cmp.Or(file.Name, file.Type))
			}
		}
		thread.remember(TraceMemory, m.Memory)
		m.tell(thread, turn)
	})
	nodes := tree[*webUIMessage]{}
	for id, m := range chat.History.Messages {
		if m != nil {
			nodes[id] = node[*webUIMessage]{parent: m.Parent, time: m.Time.Time, message: m}
		}
	}
	if len(nodes) == 0 {
		c.Thread = narrate(chat.Flat, func(int) {})
	}
	err = nodes.unfold(&c, chat.History.Current, r.options.Branches, narrate)
	c.remember(TraceInstructions, chat.Params.System)
	return c, err
}

// readReply leaves in the message's content what the person read, without the model's work.
func (m *webUIMessage) readReply(turn *Turn) {
	m.Content.text = foldedWork.ReplaceAllStringFunc(m.Content.text, func(work string) string {
		if foldedWork.FindStringSubmatch(work)[1] == "reasoning" {
			turn.mark(omitted(models.OmittedReasoning, ""))
		} else {
			turn.mark(omitted(models.OmittedTool, ""))
		}
		return ""
	})
	var texts []string
	for _, item := range m.Output {
		switch {
		case item.Type == "message":
			texts = append(texts, turn.readParts(item.Content))
		case item.Type == "reasoning":
			turn.mark(omitted(models.OmittedReasoning, ""))
		case strings.Contains(item.Type, "_call"), strings.Contains(item.Type, "code_interpreter"):
			turn.mark(omitted(models.OmittedTool, item.Name))
		default:
			turn.mark(omitted(models.OmittedUnknown, item.Type))
		}
	}
	// The content wins where it has words: it is what an edit changes.
	if isBlank(m.Content.text) && len(m.Content.rich) == 0 {
		m.Content.text, m.Content.known = cmp.Or(paragraphs(texts), m.Error.Content), true
	}
}
