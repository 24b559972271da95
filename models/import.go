package models

import "time"

// ImportPath is an import's page.
func ImportPath(id ID) string { return "/imports/" + string(id) }

// ImportState is how far an import has come.
type ImportState string

// The states of an import. In the last two, the export has been destroyed.
const (
	ImportReceiving  ImportState = "receiving"
	ImportReading    ImportState = "reading"
	ImportChoosing   ImportState = "choosing"
	ImportKeeping    ImportState = "keeping"
	ImportDestroying ImportState = "destroying"
	ImportDone       ImportState = "done"
	ImportFailed     ImportState = "failed"
)

// Import is a chat export that waits, for less than an hour, while its owner chooses from it.
type Import struct {
	ID        ID
	MemberID  ID
	State     ImportState
	Size      int64
	Percent   int
	Choice    ImportChoice `gorm:"serializer:json"`
	Tally     ImportTally  `gorm:"serializer:json"`
	Failure   Message      `gorm:"serializer:json"`
	CreatedAt time.Time
	ExpiresAt time.Time
}

// ImportChoice says what to keep of an export.
type ImportChoice struct {
	Positions []int `json:"positions,omitempty" doc:"The positions of the conversations to keep."`
	All       bool  `json:"all,omitempty" doc:"Keep every conversation."`
	Branches  bool  `json:"branches,omitempty" doc:"Also keep versions that were edited or regenerated away."`
	Memory    bool  `json:"memory,omitempty" doc:"Add the account's memory to the context of each conversation."`
}

// ImportTally is the true account of an import.
type ImportTally struct {
	Found         int            `json:"found"`
	Kept          int            `json:"kept"`
	AlreadyHere   int            `json:"already_here"`
	Branches      int            `json:"branches"`
	MissingImages int            `json:"missing_images" doc:"Images that the export lacks, or that could not be read."`
	HasMemory     bool           `json:"has_memory" doc:"The export holds memory that belongs to the whole account."`
	Skipped       map[string]int `json:"skipped,omitempty" doc:"How many records could not be read, by reason."`
}

// ImportChunk is a piece of a waiting export. It is in the database so that any process can read it, and no backup does.
type ImportChunk struct {
	ImportID ID
	Position int
	Data     []byte
}

// ImportEntry lists one conversation of a waiting export.
type ImportEntry struct {
	ID        ID
	ImportID  ID
	Position  int
	Title     string
	System    string
	Turns     int
	StartedAt time.Time
}

// AdvanceImport asks for an import's next step.
type AdvanceImport struct {
	Import ID `json:"import"`
}

// Kind names the job.
func (AdvanceImport) Kind() string { return "advance_import" }
