package models

func workbenchTables() []Table {
	return append(studyTables(), []Table{
		// An image without an owner is shown to nobody, and its row stays only until its files have been deleted.
		{Name: "images", Writer: "audit/images", Owner: "owner_id", Export: true, Erasure: EraseOwner},
		{Name: "report_images", Writer: "audit/images", Parent: "report_revisions", ParentKey: "revision_id", Erasure: EraseWithParent},
		{Name: "alt_offers", Writer: "audit/reports", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "backend_states", Writer: "audit/backends/usage", Erasure: EraseNothing},
		{Name: "daily_usages", Writer: "audit/backends/usage", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "runs", Writer: "audit/workbench", Owner: "owner_id", Export: true, Erasure: EraseRows, Batch: 20},
		{Name: "outputs", Writer: "audit/workbench", Owner: "owner_id", Export: true, Secret: []string{"claim"}, Erasure: EraseRows, Batch: 50},
		{Name: "examples", Writer: "audit/examples", Owner: "author_id", Export: true, Erasure: EraseRows},
		{Name: "example_images", Writer: "audit/examples", Parent: "examples", ParentKey: "example_id", Erasure: EraseWithParent},
	}...)
}
