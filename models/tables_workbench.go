package models

func workbenchTables() []Table {
	return []Table{
		// An image without an owner is shown to nobody, and its row stays only until its files have been deleted.
		{Name: "images", Owner: "owner_id", Export: true, Erasure: EraseOwner},
		{Name: "report_images", Parent: "report_revisions", ParentKey: "revision_id", Erasure: EraseWithParent},
		{Name: "alt_offers", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "backend_states", Erasure: EraseNothing},
		{Name: "daily_usages", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "runs", Owner: "owner_id", Export: true, Erasure: EraseRows},
		{Name: "outputs", Owner: "owner_id", Export: true, Secret: []string{"claim"}, Erasure: EraseRows},
		{Name: "examples", Owner: "author_id", Export: true, Erasure: EraseRows},
		{Name: "example_images", Parent: "examples", ParentKey: "example_id", Erasure: EraseWithParent},
	}
}
