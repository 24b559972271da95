package models

func publishingTables() []Table {
	return []Table{
		{Name: "findings", Erasure: EraseNothing},
		{Name: "finding_reports", Parent: "report_revisions", ParentKey: "revision_id", Erasure: EraseWithParent},
	}
}
