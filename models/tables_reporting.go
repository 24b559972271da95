package models

func reportingTables() []Table {
	return []Table{
		{
			Name: "reports", Writer: "audit/reports", Owner: "author_id", Export: true, Secret: []string{"facets"}, Erasure: EraseRows,
			Batch: 1, Blank: "audience = '" + string(AudiencePrivate) + "', shareable = FALSE", Worded: "audience <> '" + string(AudiencePrivate) + "'",
		},
		{Name: "report_revisions", Writer: "audit/reports", Parent: "reports", ParentKey: "report_id", Export: true, Erasure: EraseWithParent},
		{Name: "report_tags", Writer: "audit/reports", Parent: "reports", ParentKey: "report_id", Erasure: EraseWithParent},
		{Name: "report_tallies", Writer: "audit/reports", Erasure: EraseNothing, Transient: true}, // Triggers count a report as it comes and goes.
		{Name: "report_drafts", Writer: "audit/reports", Owner: "author_id", Export: true, Secret: []string{"image_ids"}, Erasure: EraseRows, Batch: 1},
		{Name: "postscripts", Writer: "audit/reports", ExportAs: "follow_ups", Parent: "reports", ParentKey: "report_id", Export: true, Erasure: EraseWithParent},
		{Name: "muted_tags", Writer: "audit/reports", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "comments", Writer: "audit/discussion", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "text = '', kind = '', withdrawn = TRUE"},
		{Name: "drives", Writer: "audit/drives", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "title = '', brief = '', system = ''"},
		{Name: "sheets", Writer: "audit/sheets", Owner: "member_id", Export: true, Erasure: EraseRows, Batch: 1},
		{Name: "sheet_parts", Writer: "audit/sheets", Parent: "sheets", ParentKey: "sheet_id", Erasure: EraseWithParent, Batch: 1, Transient: true},
		{
			Name: "sheet_rows", Writer: "audit/sheets", Parent: "sheets", ParentKey: "sheet_id", Erasure: EraseWithParent, Batch: 200,
			Export: true, Secret: []string{"fingerprint", "claim_hash", "pending"},
		},
		{Name: "search_entries", Writer: "internal/fulltext", Erasure: EraseNothing, Transient: true}, // Triggers remove an entry with its text.
		{Name: "verifications", Writer: "audit/discussion", Owner: "member_id", Export: true, Erasure: EraseRows},
	}
}
