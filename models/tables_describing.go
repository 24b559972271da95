package models

func describingTables() []Table {
	return []Table{
		// Erasure first withdraws the member's descriptions that have not become the community's.
		{Name: "descriptions", Owner: "author_id", Export: true, Erasure: EraseOwner},
		{Name: "description_versions", Parent: "descriptions", ParentKey: "description_id", Export: true, Erasure: EraseWithParent},
		{Name: "description_reports", Parent: "reports", ParentKey: "report_id", Export: true, Erasure: EraseWithParent},
		{Name: "dissents", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "text = '', withdrawn = TRUE"},
	}
}
