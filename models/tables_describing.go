package models

func describingTables() []Table {
	copied := func(table string) string {
		return quarantined(table+".description_id", "descriptions") + " OR " + quarantined(table+".variant_id", "variants")
	}
	return []Table{
		// Erasure first withdraws the member's descriptions and versions that have not become the community's.
		{Name: "descriptions", Owner: "author_id", Export: true, Erasure: EraseOwner},
		{
			Name: "description_versions", Owner: "author_id", Export: true, Erasure: EraseOwner,
			Withheld: quarantined("description_versions.description_id", "descriptions"),
		},
		{Name: "description_reports", Parent: "reports", ParentKey: "report_id", Export: true, Erasure: EraseWithParent},
		{Name: "dissents", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "text = '', withdrawn = TRUE"},
		{Name: "dissent_shares", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "variants", Owner: "author_id", Export: true, Erasure: EraseRows},
		{Name: "stances", Owner: "member_id", Export: true, Withheld: copied("stances"), Erasure: EraseRows},
		{Name: "stance_changes", Owner: "member_id", Export: true, Withheld: copied("stance_changes"), Erasure: EraseRows},
		{Name: "counted_stances", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "stance_snapshots", Erasure: EraseNothing},
		{Name: "backings", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "minority_publications", Erasure: EraseNothing},
		{Name: "reviews", Erasure: EraseNothing},
		{Name: "review_answers", Owner: "member_id", Export: true, Erasure: EraseRows},
	}
}
