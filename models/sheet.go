package models

import "time"

// SheetPath is the page of a spreadsheet of reports.
func SheetPath(id ID) string { return "/sheets/" + string(id) }

// ClaimPath is the link by which a recorded report's real author takes it over.
func ClaimPath(secret string) string { return "/claims/" + secret }

// SheetState is how far a spreadsheet has come.
type SheetState string

// The states of a spreadsheet. Only in the first is the file still held.
const (
	SheetMatching  SheetState = "matching"
	SheetImporting SheetState = "importing"
	SheetDone      SheetState = "done"
	SheetUndone    SheetState = "undone"
)

// Sheet is a spreadsheet of reports that a member records for other people. It has neither the file's name nor its headings.
type Sheet struct {
	ID        ID
	MemberID  ID
	State     SheetState
	Audience  Audience
	CreatedAt time.Time
	// DueAt is when a waiting file is deleted, or an import that has stalled is started again.
	DueAt time.Time
}

// SheetPart is the cells of a waiting spreadsheet, or one of its images, encrypted under a key that the instance does not keep.
type SheetPart struct {
	ID      ID
	SheetID ID
	Data    []byte
}

// RowState is what became of a row.
type RowState string

// The states of a row.
const (
	RowWaiting  RowState = "waiting"
	RowImported RowState = "imported"
	RowClaimed  RowState = "claimed"
	RowRepeated RowState = "repeated"
	RowRefused  RowState = "refused"
)

// SheetRow is the account of one row.
type SheetRow struct {
	ID      ID
	SheetID ID
	Number  int
	State   RowState
	// Fingerprint outlasts the report, so that importing again cannot bring back one that was withdrawn.
	Fingerprint string
	// ReportID is empty once the report is claimed or gone.
	ReportID   ID
	ClaimHash  string
	ClaimUntil *time.Time
	Problems   []FieldError `gorm:"serializer:json"`
	Pending    *PendingRow  `gorm:"serializer:json"`
}

// PendingRow is the matched cells of a row that has yet to be filed. Its pictures name SheetParts, which Keys open.
type PendingRow struct {
	Content ReportContent `json:"content"`
	Keys    map[ID][]byte `json:"keys,omitempty"`
}

// NoticeClaimed tells a recorder that a report has been taken over.
const NoticeClaimed NoticeKind = "consent.claimed"

// ImportSheet asks for a spreadsheet's waiting rows to be filed.
type ImportSheet struct {
	Sheet ID `json:"sheet"`
}

// Kind names the job.
func (ImportSheet) Kind() string { return "import_sheet" }
