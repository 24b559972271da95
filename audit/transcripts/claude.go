package transcripts

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
)

type claudeConversation struct {
	ID       string           `json:"uuid"`
	Name     string           `json:"name"`
	Created  moment           `json:"created_at"`
	Model    string           `json:"model"`
	Current  string           `json:"current_leaf_message_uuid"`
	Messages []*claudeMessage `json:"chat_messages"`
}

type claudeMessage struct {
	ID          string                `json:"uuid"`
	Parent      string                `json:"parent_message_uuid"`
	Sender      string                `json:"sender"`
	Created     moment                `json:"created_at"`
	Text        string                `json:"text"`
	Content     textOr[[]claudeBlock] `json:"content"`
	Attachments []claudeFile          `json:"attachments"`
	Files       []claudeFile          `json:"files"`
	FilesV2     []claudeFile          `json:"files_v2"`
}

type claudeBlock struct {
	Type  string `json:"type"`
	Text  string `json:"text"`
	Name  string `json:"name"`
	Input struct {
		Content string `json:"content"`
	} `json:"input"`
}

type claudeFile struct {
	Name string `json:"file_name"`
}

func (r *reading) claude(raw []byte) (Conversation, error) {
	source, err := decode[claudeConversation](raw)
	if err != nil {
		return Conversation{}, err
	}
	c := Conversation{ID: source.ID, Title: source.Name, System: "Claude", Model: source.Model, Started: source.Created.Time}
	messages := slices.DeleteFunc(source.Messages, func(m *claudeMessage) bool { return m == nil })
	narrate := eachInto(func(thread *Thread, m *claudeMessage) {
		if role, spoken := speakerNamed(m.Sender); spoken {
			thread.say(Turn{Role: role, Text: m.words(&c), Model: source.Model, Time: m.Created.Time, Files: m.fileNames()})
		}
	})
	nodes := make(tree[*claudeMessage], len(messages))
	for i, m := range messages {
		nodes[cmp.Or(m.ID, strconv.Itoa(i))] = node[*claudeMessage]{parent: m.Parent, time: m.Created.Time, message: m}
	}
	linked := slices.ContainsFunc(messages, func(m *claudeMessage) bool { return nodes[m.Parent].message != nil })
	if !linked {
		c.Thread = narrate(messages, func(int) {})
		return c, nil
	}
	err = nodes.unfold(&c, source.Current, r.options.Branches, narrate)
	return c, err
}

var unsupportedNotice = regexp.MustCompile("```\\s*This block is not supported on your current device yet\\.?\\s*```")

// words prefers the blocks, because the flattened copy can run reasoning and answer together.
func (m *claudeMessage) words(c *Conversation) string {
	texts := []string{m.Content.text}
	for _, block := range m.Content.rich {
		switch block.Type {
		case "text", "voice_note":
			texts = append(texts, block.Text)
		case "tool_use":
			if block.Name == "artifacts" { // An artifact is part of the answer that the person read.
				texts = append(texts, block.Input.Content)
			}
		case "thinking", "tool_result", "token_budget":
		default:
			c.UnknownParts++
		}
	}
	if text := paragraphs(texts); text != "" {
		return text
	}
	return paragraphs(unsupportedNotice.Split(m.Text, -1))
}

func (m *claudeMessage) fileNames() []string {
	var names []string
	for _, file := range slices.Concat(m.Attachments, m.Files, m.FilesV2) {
		names = appendName(names, file.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (r *reading) claudeMemory(raw []byte) error {
	source, err := decode[struct {
		Prose    string            `json:"conversations_memory"`
		Projects map[string]string `json:"project_memories"`
		Files    []struct {
			Content string `json:"content"`
		} `json:"memory_files"`
	}](raw)
	if err != nil {
		return err
	}
	if r.memoryBytes += len(raw); r.memoryBytes > maxPasteBytes {
		return ReasonTooLarge
	}
	memory := Thread{Context: r.summary.Memory}
	memory.remember(TraceMemory, source.Prose)
	for _, project := range slices.Sorted(maps.Keys(source.Projects)) {
		memory.remember(TraceMemory, source.Projects[project])
	}
	for _, file := range source.Files {
		memory.remember(TraceMemory, file.Content)
	}
	r.summary.Memory = memory.Context
	return nil
}
