// Package transcripts reads chat exports and pasted text into conversations. It needs no database and fetches nothing.
//
// Formats are told apart by content. An export is read one record at a time, so memory does not grow with its size,
// and a record that cannot be read is counted and passed over.
package transcripts

import (
	"slices"
	"strings"
	"time"

	"auditorium/models"
)

// Conversation is one chat, as its owner last had it on screen.
type Conversation struct {
	// ID is the product's own, where the format has one.
	ID    string `json:"id,omitempty"`
	Title string `json:"title"`
	// System is the product, such as "ChatGPT". It is empty where the file does not say.
	System  string    `json:"system"`
	Model   string    `json:"model,omitempty"`
	Started time.Time `json:"started,omitzero"`
	Thread
	Branches []Branch `json:"branches,omitempty"`
	// SetAside is text that was taken for the product's own and not for part of the talk, such as a page's sidebar.
	SetAside []string  `json:"set_aside,omitempty"`
	Warnings []Warning `json:"warnings,omitempty"`
	// UnknownParts counts the marks of content that is damaged, or of a kind that this package has never heard of.
	UnknownParts int `json:"unknown_parts,omitempty"`
}

// Thread is a run of turns, with the personalisation that the model had for them kept apart.
type Thread struct {
	Turns   []Turn  `json:"turns"`
	Context []Trace `json:"context"`
	// pending holds the marks that wait for their speaker's next words.
	pending Turn
}

// Branch is a run of turns that was abandoned by editing a prompt or regenerating a reply.
type Branch struct {
	// After is how many turns of the conversation came before the fork.
	After int `json:"after"`
	Thread
}

// Turn is one message that the person saw.
type Turn struct {
	Role   models.Speaker `json:"role"`
	Text   string         `json:"text"`
	Model  string         `json:"model,omitempty"`
	Time   time.Time      `json:"time,omitzero"`
	Images []Image        `json:"images,omitempty"`
	// Files names what was attached. The contents are never read.
	Files []string `json:"files,omitempty"`
	// LeftOut marks what the export had here and the turn does not.
	LeftOut []models.Omission `json:"left_out,omitempty"`
}

// Image is a picture in a turn. Export.ReadImage gives its bytes, if the export holds them.
type Image struct {
	Ref  string `json:"ref,omitempty"`
	Name string `json:"name,omitempty"`
	// Prompt is what the product really asked its image model for, which is often not what the person typed.
	Prompt string `json:"prompt,omitempty"`
	base64 string
}

// Trace is one piece of personalisation. In JSON it is its text alone.
type Trace struct {
	Kind TraceKind
	Text string
}

// MarshalText implements encoding.TextMarshaler.
func (t Trace) MarshalText() ([]byte, error) { return []byte(t.Text), nil }

// TraceKind says where a Trace came from.
type TraceKind string

// The kinds of Trace.
const (
	TraceInstructions TraceKind = "instructions"
	TraceMemory       TraceKind = "memory"
)

// Warning marks a guess that was made in reading a conversation.
type Warning string

// The warnings.
const (
	GuessedBranch   Warning = "guessed_branch"
	GuessedEncoding Warning = "guessed_encoding"
	GuessedSpeakers Warning = "guessed_speakers"
	// Ungrouped marks an exchange that may belong to a longer conversation.
	Ungrouped Warning = "ungrouped"
	// KeptPrefix marks a prompt that may still start with Google's own words.
	KeptPrefix Warning = "kept_prefix"
	// PartsLeftOut marks a conversation with UnknownParts.
	PartsLeftOut Warning = "parts_left_out"
)

const titleLength = 80

// say adds a turn, unless there is nothing in it.
func (t *Thread) say(turn Turn) {
	turn.Text, turn.Model = clean(turn.Text), line(turn.Model, models.MaxTitle)
	if turn.Role == models.SpeakerUser {
		turn.Model = ""
	}
	if !turn.hasContent() {
		t.leaveOut(turn.Role, turn.LeftOut...)
		return
	}
	marks := turn.LeftOut
	if turn.LeftOut = nil; t.pending.Role == turn.Role {
		turn.LeftOut, t.pending = t.pending.LeftOut, Turn{}
	}
	t.placeMarks()
	turn.mark(marks...)
	t.Turns = append(t.Turns, turn)
}

func (t Turn) hasContent() bool { return t.Text != "" || len(t.Images) > 0 || len(t.Files) > 0 }

func (c *Conversation) warn(warning Warning) {
	if !slices.Contains(c.Warnings, warning) {
		c.Warnings = append(c.Warnings, warning)
	}
}

func (c *Conversation) setAside(text string) {
	if text = clean(text); text != "" {
		c.SetAside = append(c.SetAside, text)
	}
}

func (t *Thread) remember(kind TraceKind, texts ...string) {
	for _, text := range texts {
		if text = clean(text); text != "" {
			t.Context = append(t.Context, Trace{Kind: kind, Text: text})
		}
	}
}

// settle drops repeated traces, since products restate them as a chat goes on, and leaves no list nil.
func (t *Thread) settle() {
	t.placeMarks()
	seen := map[Trace]bool{}
	t.Context = append([]Trace{}, slices.DeleteFunc(t.Context, func(trace Trace) bool {
		repeated := seen[trace]
		seen[trace] = true
		return repeated
	})...)
}

// finish fills in, from the turns, what the file left out.
func (c *Conversation) finish() {
	c.settle()
	if c.UnknownParts = c.count(models.OmittedUnknown, models.OmittedDamaged); c.UnknownParts > 0 {
		c.warn(PartsLeftOut)
	}
	for i := range c.Branches {
		c.Branches[i].settle()
	}
	c.ID, c.Title, c.Model = line(c.ID, models.MaxTitle), line(c.Title, models.MaxTitle), line(c.Model, models.MaxTitle)
	for _, turn := range c.Turns {
		if c.Title == "" {
			c.Title = line(turn.Text, titleLength)
		}
		if c.Started.IsZero() {
			c.Started = turn.Time
		}
		if turn.Model != "" {
			c.Model = turn.Model
		}
	}
}

// speakerNamed maps the names that formats give to the two sides of a chat.
func speakerNamed(name string) (models.Speaker, bool) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "user", "human", "prompt", "you":
		return models.SpeakerUser, true
	case "assistant", "gpt", "chatgpt", "bing", "bard", "claude", "gemini", "model", "ai", "bot", "response", "copilot":
		return models.SpeakerAssistant, true
	}
	return "", false
}
