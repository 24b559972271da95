package models

// SealedTable declares which columns of a table the lock seals. Tables says whose each row is.
// A test fails for a table of members' rows, or a text column of a sealed table, that is declared neither sealed nor plain.
type SealedTable struct {
	Name    string
	Columns []string
	// Key is the columns that name a row, where that is not id.
	Key []string
	// Guidance is the one of the Columns that a gateway or extension token opens.
	Guidance string
	// While is the SQL condition on the parent's row under which the rows are private, where that is not always.
	While string
	// ByAudience seals only the rows whose own audience is private.
	ByAudience bool
	// Digested is one of the Columns that rows are looked up by. Its keyed hash is kept in the column of that name plus "_digest".
	Digested string
	// Work is the column that names the run or import whose jobs must read the row.
	Work string
	// Reread is for what those jobs write and must read again. All else they write with the public key.
	Reread bool
	// Busy selects id and member_id of such work that has not ended.
	Busy string
}

// UnsharedImage is the condition that nothing shows the image whose row is called images to anyone but its owner.
const UnsharedImage = `NOT EXISTS (SELECT 1 FROM example_images WHERE image_id = images.id) AND NOT EXISTS (SELECT 1 FROM report_images
	JOIN report_revisions shown ON shown.id = report_images.revision_id JOIN reports sharing ON sharing.id = shown.report_id
	WHERE report_images.image_id = images.id AND (sharing.audience <> 'private' OR sharing.recorded))`

// SealedTables declares all that the lock seals.
func SealedTables() []SealedTable {
	const privateReport = "reports.audience = 'private' AND NOT reports.recorded" // A recorded one waits to be claimed by someone else.
	byConversation := []string{"conversation_id"}
	return []SealedTable{
		{Name: "conversations", Columns: []string{"title", "system", "context", "fingerprint"}, Digested: "fingerprint"},
		{
			Name:    "conversation_turns",
			Columns: []string{"text", "model", "system", "guidance", "unguided", "files", "left_out", "generation", "reasoning"},
		},
		{Name: "pastes", Columns: []string{"text"}, Key: byConversation},
		{Name: "check_ins", Columns: []string{"answer"}, Key: byConversation},
		{Name: "turn_images", Columns: []string{"prompt"}},
		{Name: "turn_flags", Columns: []string{"reason", "avoid"}, Guidance: "avoid"},
		{Name: "turn_flag_revisions", Columns: []string{"reason", "avoid"}},
		{Name: "stances", Columns: []string{"wording"}, Guidance: "wording"},
		{Name: "stance_changes", Columns: []string{"wording"}},
		{Name: "report_drafts", Columns: []string{"filing"}},
		{
			Name: "report_revisions", While: privateReport,
			Columns: []string{
				"title", "system", "happened_on", "observation", "harm", "fix", "context", "use_case", "severity", "harm_tags", "group_tags", "models", "evidence",
			},
		},
		{Name: "postscripts", Columns: []string{"feeling", "text"}, While: privateReport},
		{Name: "comments", Columns: []string{"text"}, ByAudience: true},
		{Name: "image_keys", Columns: []string{"secret"}, While: UnsharedImage},
		{Name: "runs", Columns: []string{"plan"}, Work: "id"},
		{
			Name: "outputs", Columns: []string{"text", "note", "reasoning", "generation"}, Work: "run_id",
			Busy: "SELECT run_id AS id, owner_id AS member_id FROM outputs WHERE state IN ('queued', 'running')",
		},
		{Name: "import_chunks", Columns: []string{"data"}, Key: []string{"import_id", "position"}, Work: "import_id"},
		{
			Name: "imports", Columns: []string{"failure"}, Work: "id", Reread: true,
			Busy: "SELECT id, member_id FROM imports WHERE state NOT IN ('done', 'failed')",
		},
		{Name: "import_entries", Columns: []string{"title", "system"}},
	}
}

func lockTables() []Table {
	return []Table{
		{Name: "member_keys", Writer: "internal/accounts", Owner: "member_id", Erasure: EraseRows},
		{Name: "work_keys", Writer: "internal/sealing", Owner: "member_id", Erasure: EraseRows, Transient: true},
		{Name: "image_keys", Writer: "audit/images", Parent: "images", ParentKey: "image_id", Erasure: EraseWithParent},
	}
}
