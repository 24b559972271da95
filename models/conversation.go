package models

import "time"

// ConversationPath is a conversation's page.
func ConversationPath(id ID) string { return "/conversations/" + string(id) }

// TurnPath is a turn's place on its conversation's page.
func TurnPath(conversation, turn ID) string {
	return ConversationPath(conversation) + "#turn-" + string(turn)
}

// FlagPath is a flag's own page.
func FlagPath(id ID) string { return "/flags/" + string(id) }

// ConversationOrigin is how a conversation came to be here.
type ConversationOrigin string

// The origins of a conversation.
const (
	ConversationHeld     ConversationOrigin = "chat"
	ConversationPasted   ConversationOrigin = "paste"
	ConversationImported ConversationOrigin = "import"
	// ConversationBranch is a version of an imported conversation that was edited or regenerated away.
	ConversationBranch  ConversationOrigin = "branch"
	ConversationRelayed ConversationOrigin = "gateway"
)

// Conversation is one of a member's private chats.
type Conversation struct {
	ID       ID
	MemberID ID
	Origin   ConversationOrigin
	Title    string
	System   string
	// Backend is set for a conversation that can be continued here.
	Backend  string
	Context  []ContextNote `gorm:"serializer:json"`
	Warnings []string      `gorm:"serializer:json"`
	// Fingerprint is a hash of the turns, by which an import or the gateway knows the conversation again.
	Fingerprint string
	StartedAt   time.Time
	CreatedAt   time.Time
	UpdatedAt   time.Time
}

// ContextNote is something that shaped a conversation without being a turn of it.
type ContextNote struct {
	Kind string `json:"kind" enum:"instructions,memory,preamble"`
	Text string `json:"text"`
}

// ConversationTurn is one message of a Conversation.
type ConversationTurn struct {
	ID             ID
	ConversationID ID
	Position       int
	Role           Speaker
	Text           string
	Model          string
	Outcome        Outcome
	// Guidance is exactly what the model was given for this reply.
	Guidance string
	Unguided *UnguidedReply `gorm:"serializer:json"`
	Files    []string       `gorm:"serializer:json"`
	LeftOut  []Omission     `gorm:"serializer:json"`
	// Backend and System are what wrote a reply that was made here. Replies from before schema 30 lack them.
	Backend, System string
	Generation      Generation `gorm:"serializer:json"`
	Reasoning       string
}

// UnguidedReply is a second answer to the same turns, asked for without guidance.
type UnguidedReply struct {
	Text      string  `json:"text"`
	Outcome   Outcome `json:"outcome"`
	Reasoning string  `json:"reasoning,omitempty"`
	Generation
}

// TurnImage is a picture in a turn. ImageID is empty where the export lacked the file.
type TurnImage struct {
	ID             ID
	ConversationID ID
	TurnID         ID
	Position       int
	ImageID        ID
	Prompt         string
}

// FlagContent is what a member says about a turn that felt wrong. All of it is optional.
type FlagContent struct {
	Reason string `json:"reason" required:"false" doc:"Why it felt wrong. It is never sent to a model."`
	Avoid  string `json:"avoid" required:"false" doc:"What the AI should stop doing. With steer, it becomes a line of guidance."`
	Steer  bool   `json:"steer" required:"false" doc:"Put the flag into guidance. Without avoid, it acts only in its own conversation."`
}

// TurnFlag is a member's private mark on a turn. One that gives guidance outlives a conversation that expires.
type TurnFlag struct {
	ID             ID
	MemberID       ID
	ConversationID ID
	TurnID         ID
	FlagContent
	CreatedAt time.Time
	UpdatedAt time.Time
}

// TurnFlagRevision is a flag's content at one time.
type TurnFlagRevision struct {
	ID     ID
	FlagID ID
	Number int
	FlagContent
	CreatedAt time.Time
}
