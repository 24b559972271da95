package models

func describingTables() []Table {
	return []Table{
		// Erasure first withdraws the member's descriptions that have not become the community's.
		{Name: "descriptions", Owner: "author_id", Export: true, Erasure: EraseOwner},
		{Name: "description_versions", Parent: "descriptions", ParentKey: "description_id", Export: true, Erasure: EraseWithParent},
		{Name: "description_reports", Parent: "reports", ParentKey: "report_id", Export: true, Erasure: EraseWithParent},
		{Name: "dissents", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "text = '', withdrawn = TRUE"},
		{Name: "dissent_shares", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "variants", Owner: "author_id", Export: true, Erasure: EraseRows},
		{Name: "stances", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "stance_changes", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "counted_stances", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "stance_snapshots", Erasure: EraseNothing},
		{Name: "backings", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "minority_publications", Erasure: EraseNothing},
		{Name: "reviews", Erasure: EraseNothing},
		{Name: "review_answers", Owner: "member_id", Export: true, Erasure: EraseRows},
	}
}
