package transcripts

import (
	"cmp"
	"maps"
	"slices"

	"auditorium/models"
)

// A SillyTavern chat is a file with a header on its first line, and then one message a line.
const tavernSystem = "SillyTavern"

func (r *reading) tavernHeader(raw []byte) error {
	source, err := decode[struct {
		Metadata struct {
			Note     string `json:"note_prompt"`
			Scenario string `json:"scenario"`
		} `json:"chat_metadata"`
	}](raw)
	if err != nil {
		return err
	}
	if err := r.flushLoose(); err != nil { // Files may have been joined.
		return err
	}
	r.loose.admit(len(source.Metadata.Note) + len(source.Metadata.Scenario))
	r.loose.conversation.remember(TraceInstructions, source.Metadata.Scenario, source.Metadata.Note)
	return nil
}

// tavernLine is one message. Its is_system is of no use: that also marks ordinary messages kept out of the prompt.
type tavernLine struct {
	Name   string `json:"name"`
	IsUser bool   `json:"is_user"`
	Sent   moment `json:"send_date"`
	Text   string `json:"mes"`
	// Swipes are all the versions of a reply, the one in Text among them.
	Swipes []string `json:"swipes"`
	Swipe  int      `json:"swipe_id"`
	Extra  struct {
		Model, Reasoning, Image, Type string
		// Memory is a summary of the chat so far, which the model is given.
		Memory string
		Media  []struct{}
		Files  []struct{ Name string }
		File   struct{ Name string }
		Tools  []struct{} `json:"tool_invocations"`
	} `json:"extra"`
}

func (r *reading) tavernMessage(raw []byte) error {
	m, err := decode[tavernLine](raw)
	if err != nil {
		return err
	}
	if m.Text == "" && m.Swipe >= 0 && m.Swipe < len(m.Swipes) {
		m.Text = m.Swipes[m.Swipe]
	}
	size := len(m.Text) + len(m.Extra.Memory)
	for _, swipe := range m.Swipes {
		size += len(swipe) + exchangeOverhead
	}
	l, c := &r.loose, &r.loose.conversation
	if c.System = tavernSystem; !l.admit(size) {
		return nil
	}
	if len(m.Extra.Tools) > 0 {
		c.leaveOut(models.SpeakerAssistant, omitted(models.OmittedTool, ""))
		return nil
	}
	c.remember(TraceMemory, m.Extra.Memory)
	before := len(c.Turns)
	if c.say(m.turn()); len(c.Turns) == before || m.IsUser {
		return nil
	}
	at := len(c.Turns) - 1
	if l.characters == nil {
		l.characters, c.Title = map[int]string{}, m.Name
	}
	l.characters[at] = line(m.Name, maxNameLength)
	for _, swipe := range m.Swipes {
		if r.options.Branches && swipe != m.Text && !isBlank(swipe) {
			branch := Branch{After: at}
			branch.say(Turn{Role: models.SpeakerAssistant, Text: swipe})
			c.Branches = append(c.Branches, branch)
		}
	}
	return nil
}

func (m tavernLine) turn() Turn {
	turn := Turn{Role: models.SpeakerAssistant, Text: m.Text, Model: m.Extra.Model, Time: m.Sent.Time, Files: appendName(nil, m.Extra.File.Name)}
	if m.IsUser || m.Extra.Type == "comment" {
		turn.Role = models.SpeakerUser
	}
	if m.Extra.Reasoning != "" {
		turn.mark(omitted(models.OmittedReasoning, ""))
	}
	if m.Extra.Image != "" || len(m.Extra.Media) > 0 {
		turn.mark(omitted(models.OmittedAttachment, ""))
	}
	for _, file := range m.Extra.Files {
		turn.Files = appendName(turn.Files, file.Name)
	}
	return turn
}

// nameCharacters starts each reply with its speaker's name where several characters speak, or they could not be told apart.
func (l *looseMessages) nameCharacters() {
	if len(slices.Compact(slices.Sorted(maps.Values(l.characters)))) < 2 {
		return
	}
	for at, name := range l.characters {
		turn := &l.conversation.Turns[at]
		if turn.Role == models.SpeakerAssistant {
			turn.Text = cmp.Or(name, tavernSystem) + ": " + turn.Text
		}
	}
}
