package models

func reportingTables() []Table {
	return []Table{
		{Name: "reports", Owner: "author_id", Export: true, Erasure: EraseRows},
		{Name: "report_revisions", Parent: "reports", ParentKey: "report_id", Export: true, Erasure: EraseWithParent},
		{Name: "report_tags", Parent: "reports", ParentKey: "report_id", Erasure: EraseWithParent},
		{Name: "verifications", Owner: "member_id", Export: true, Erasure: EraseRows},
	}
}
