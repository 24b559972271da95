package transcripts

import (
	"strings"

	"auditorium/models"
)

// deepSeekMessage is a node of a tree like ChatGPT's. It has no author: each fragment's type says who speaks.
type deepSeekMessage struct {
	Model     string         `json:"model"`
	Time      moment         `json:"inserted_at"`
	Files     []deepSeekFile `json:"files"`
	Fragments []struct {
		Type    string         `json:"type"`
		Content string         `json:"content"`
		Files   []deepSeekFile `json:"files"`
	} `json:"fragments"`
}

type deepSeekFile struct {
	Name string `json:"file_name"`
}

func (r *reading) deepSeek(raw []byte) (Conversation, error) {
	source, err := decode[struct {
		ID      string `json:"id"`
		Title   string `json:"title"`
		Created moment `json:"inserted_at"`
		Mapping map[string]struct {
			Parent  string           `json:"parent"`
			Message *deepSeekMessage `json:"message"`
		} `json:"mapping"`
	}](raw)
	if err != nil {
		return Conversation{}, err
	}
	c := Conversation{ID: source.ID, Title: source.Title, System: "DeepSeek", Started: source.Created.Time}
	nodes := make(tree[*deepSeekMessage], len(source.Mapping))
	for id, entry := range source.Mapping {
		n := node[*deepSeekMessage]{parent: entry.Parent, message: entry.Message}
		if entry.Message != nil {
			n.time = entry.Message.Time.Time
		}
		nodes[id] = n
	}
	err = nodes.unfold(&c, "", r.options.Branches, eachInto(func(thread *Thread, m *deepSeekMessage) {
		if m != nil {
			m.tell(thread)
		}
	}))
	return c, err
}

func (m *deepSeekMessage) tell(thread *Thread) {
	question := Turn{Role: models.SpeakerUser, Time: m.Time.Time}
	answer := Turn{Role: models.SpeakerAssistant, Time: m.Time.Time, Model: m.Model}
	var asked, answered []string
	files := m.Files
	for _, fragment := range m.Fragments {
		switch kind := fragment.Type; {
		case kind == "REQUEST":
			asked = append(asked, fragment.Content)
		case kind == "FILE":
			files = append(files, fragment.Files...)
		case strings.HasSuffix(kind, "RESPONSE"):
			answered = append(answered, fragment.Content)
		case kind == "THINK":
			answer.mark(omitted(models.OmittedReasoning, ""))
		case kind == "SEARCH", kind == "READ_LINK", strings.HasPrefix(kind, "TOOL_"):
			answer.mark(omitted(models.OmittedTool, strings.ToLower(kind)))
		default:
			answer.mark(omitted(models.OmittedUnknown, kind))
		}
	}
	if m.Fragments == nil {
		answer.mark(omitted(models.OmittedUnknown, ""))
	}
	for _, file := range files {
		question.Files = appendName(question.Files, file.Name)
	}
	question.Text, answer.Text = paragraphs(asked), paragraphs(answered)
	thread.say(question)
	thread.say(answer)
}
