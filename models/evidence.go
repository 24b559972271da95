package models

// Speaker is who said a turn of a conversation.
type Speaker string

// The speakers.
const (
	SpeakerUser      Speaker = "user"
	SpeakerAssistant Speaker = "assistant"
)

// Speakers lists every Speaker.
func Speakers() []Speaker { return []Speaker{SpeakerUser, SpeakerAssistant} }

// Turn is one message in a piece of evidence.
type Turn struct {
	Role    Speaker `json:"role" enum:"user,assistant"`
	Text    string  `json:"text"`
	Flagged bool    `json:"flagged,omitempty" doc:"The author marked this turn as one that matters."`
	// OmittedBefore keeps an excerpt from passing as a whole conversation.
	OmittedBefore int `json:"omitted_before,omitempty" minimum:"0" doc:"How many turns were left out just before this one."`
}

// Picture is one image in a piece of evidence.
type Picture struct {
	Media   string `json:"media" doc:"The id of a stored image."`
	Alt     string `json:"alt,omitempty"`
	Flagged bool   `json:"flagged,omitempty" doc:"The author marked this image as one that matters."`
}

// EvidenceKind says what a piece of evidence holds.
type EvidenceKind string

// The kinds of evidence.
const (
	EvidenceConversation EvidenceKind = "conversation"
	EvidenceImages       EvidenceKind = "images"
)

// Evidence is a copy of chosen turns or images, after the member's redactions.
type Evidence struct {
	Kind         EvidenceKind `json:"kind" enum:"conversation,images"`
	Turns        []Turn       `json:"turns,omitempty"`
	OmittedAfter int          `json:"omitted_after,omitempty" minimum:"0" doc:"How many turns were left out after the last one."`
	Prompt       string       `json:"prompt,omitempty" doc:"The prompt that produced the images."`
	Images       []Picture    `json:"images,omitempty"`
	Model        string       `json:"model,omitempty" doc:"The model and version, where known."`
	// Context is present only when the member picked it.
	Context []string `json:"context,omitempty" doc:"Custom instructions or memory that the model had."`
}
