package models

// Paste is the text that a pasted Conversation was read from, kept so that it can be read again.
type Paste struct {
	ConversationID ID `gorm:"primaryKey"`
	Text           string
}

// Omission marks something that an export had at one turn, and that was not kept.
type Omission struct {
	Kind OmissionKind `json:"kind" enum:"reasoning,tool,citation,audio,attachment,hidden,unchanged,damaged,unknown"`
	Name string       `json:"name,omitempty" doc:"What the export calls it."`
}

// OmissionKind says what was not kept.
type OmissionKind string

// The kinds of Omission.
const (
	OmittedReasoning  OmissionKind = "reasoning"
	OmittedTool       OmissionKind = "tool"
	OmittedCitation   OmissionKind = "citation"
	OmittedAudio      OmissionKind = "audio"
	OmittedAttachment OmissionKind = "attachment"
	// OmittedHidden is a message that was not part of the talk, such as the product's own note to its model.
	OmittedHidden OmissionKind = "hidden"
	// OmittedUnchanged is the rest of a document, of which a turn has only the words that it changed.
	OmittedUnchanged OmissionKind = "unchanged"
	OmittedDamaged   OmissionKind = "damaged"
	OmittedUnknown   OmissionKind = "unknown"
)
