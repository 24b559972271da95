package transcripts

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"auditorium/models"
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
		Content  string `json:"content"`
		FileText string `json:"file_text"`
		Changed  string `json:"new_str"`
		// Variants are the drafts of a message.
		Variants []struct{ Subject, Body string } `json:"variants"`
	} `json:"input"`
}

type claudeFile struct {
	Name    string `json:"file_name"`
	Content string `json:"extracted_content"`
}

func (r *reading) claude(raw []byte) (Conversation, error) {
	source, err := decode[claudeConversation](raw)
	if err != nil {
		return Conversation{}, err
	}
	c := Conversation{ID: source.ID, Title: source.Name, System: "Claude", Model: source.Model, Started: source.Created.Time}
	if source.Messages == nil {
		return c, ReasonNotAChat
	}
	messages := slices.DeleteFunc(source.Messages, func(m *claudeMessage) bool { return m == nil })
	narrate := eachInto(func(thread *Thread, m *claudeMessage) {
		role, spoken := speakerNamed(m.Sender)
		if !spoken {
			thread.leaveOut(models.SpeakerAssistant, omitted(models.OmittedUnknown, m.Sender))
			return
		}
		turn := Turn{Role: role, Model: source.Model, Time: m.Created.Time}
		m.readBlocks(&turn)
		m.readFiles(&turn)
		thread.say(turn)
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

var (
	unsupportedNotice = regexp.MustCompile("```\\s*This block is not supported on your current device yet\\.?\\s*```")
	// pastedName is what Claude calls a long paste, which it files as an attachment though the person said it.
	pastedName = regexp.MustCompile(`^(?:paste(?:-\d+)?\.txt)?$`)
)

// readBlocks prefers the blocks, because the flattened copy can run reasoning and answer together.
func (m *claudeMessage) readBlocks(turn *Turn) {
	texts, showed := []string{m.Content.text}, false
	for _, block := range m.Content.rich {
		switch block.Type {
		case "text", "voice_note":
			texts = append(texts, block.Text)
		case "tool_use":
			document := block.document(turn)
			if texts, showed = append(texts, document), document != ""; !showed {
				turn.mark(omitted(models.OmittedTool, block.Name))
			}
		case "tool_result":
			if !showed { // Otherwise it only confirms what is kept.
				turn.mark(omitted(models.OmittedTool, block.Name))
			}
		case "thinking":
			turn.mark(omitted(models.OmittedReasoning, ""))
		case "token_budget":
		default:
			turn.mark(omitted(models.OmittedUnknown, block.Type))
		}
	}
	if turn.Text = paragraphs(texts); turn.Text != "" {
		return
	}
	flattened := unsupportedNotice.Split(m.Text, -1)
	if turn.Text = paragraphs(flattened); len(flattened) > 1 {
		turn.mark(omitted(models.OmittedTool, ""))
	}
}

// document is what a tool wrote for the person to read: an artifact, a file, a change to either, or drafts.
func (b claudeBlock) document(turn *Turn) string {
	texts := []string{b.Input.FileText, b.Input.Changed}
	if b.Name == "artifacts" {
		texts = append(texts, b.Input.Content)
	}
	if b.Input.Changed != "" {
		turn.mark(omitted(models.OmittedUnchanged, ""))
	}
	for _, draft := range b.Input.Variants {
		texts = append(texts, draft.Subject, draft.Body)
	}
	return paragraphs(texts)
}

func (m *claudeMessage) readFiles(turn *Turn) {
	var pastes []string
	for _, file := range slices.Concat(m.Attachments, m.Files, m.FilesV2) {
		switch {
		case file.Content != "" && pastedName.MatchString(file.Name):
			pastes = append(pastes, file.Content)
		case file.Name == "":
			turn.mark(omitted(models.OmittedAttachment, ""))
		default:
			turn.Files = appendName(turn.Files, file.Name)
		}
	}
	slices.Sort(turn.Files)
	turn.Text, turn.Files = paragraphs(append(pastes, turn.Text)), slices.Compact(turn.Files)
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
