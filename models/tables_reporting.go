package models

func reportingTables() []Table {
	return []Table{
		{Name: "reports", Owner: "author_id", Export: true, Secret: []string{"facets"}, Erasure: EraseRows},
		{Name: "report_revisions", Parent: "reports", ParentKey: "report_id", Export: true, Erasure: EraseWithParent},
		{Name: "report_tags", Parent: "reports", ParentKey: "report_id", Erasure: EraseWithParent},
		{Name: "report_tallies", Erasure: EraseNothing, Transient: true}, // Triggers count a report as it comes and goes.
		{Name: "report_drafts", Owner: "author_id", Export: true, Erasure: EraseRows},
		{Name: "follow_ups", Parent: "reports", ParentKey: "report_id", Export: true, Erasure: EraseWithParent},
		{Name: "muted_tags", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "comments", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "text = '', kind = '', withdrawn = TRUE"},
		{Name: "drives", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "title = '', brief = '', system = ''"},
		{Name: "search_entries", Erasure: EraseNothing, Transient: true}, // Triggers remove an entry with its text.
		{Name: "verifications", Owner: "member_id", Export: true, Erasure: EraseRows},
	}
}
