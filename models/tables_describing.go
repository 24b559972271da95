package models

func describingTables() []Table {
	copied := func(table string) string {
		return quarantined(table+".description_id", "descriptions") + " OR " + quarantined(table+".variant_id", "variants")
	}
	return []Table{
		// Erasure first withdraws the member's descriptions and versions that have not become the community's.
		{Name: "descriptions", Writer: "audit/descriptions", Owner: "author_id", Export: true, Erasure: EraseOwner},
		{
			Name: "description_versions", Writer: "audit/descriptions", Owner: "author_id", Export: true, Erasure: EraseOwner,
			Withheld: quarantined("description_versions.description_id", "descriptions"),
		},
		{Name: "description_reports", Writer: "audit/reports", Parent: "reports", ParentKey: "report_id", Export: true, Erasure: EraseWithParent},
		{Name: "dissents", Writer: "governance/dissent", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "text = '', withdrawn = TRUE"},
		{Name: "dissent_shares", Writer: "governance/dissent", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "variants", Writer: "audit/stances", Owner: "author_id", Export: true, Erasure: EraseRows},
		{Name: "stances", Writer: "audit/stances", Owner: "member_id", Export: true, Secret: []string{"same_as"}, Withheld: copied("stances"), Erasure: EraseRows},
		{
			Name: "stance_changes", Writer: "audit/stances", Owner: "member_id", Export: true, Secret: []string{"same_as"},
			Withheld: copied("stance_changes"), Erasure: EraseRows,
		},
		{
			Name: "translations", Writer: "audit/translations", Owner: "author_id", Export: true, Erasure: EraseRows,
			Withheld: quarantined("translations.description_id", "descriptions"),
		},
		{Name: "counted_stances", Writer: "audit/stances", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "stance_snapshots", Writer: "audit/stances", Erasure: EraseNothing},
		{Name: "backings", Writer: "audit/descriptions", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "minority_publications", Writer: "governance/standing", Erasure: EraseNothing},
		{Name: "reviews", Writer: "governance/standing", Erasure: EraseNothing},
		{Name: "review_answers", Writer: "governance/standing", Owner: "member_id", Export: true, Erasure: EraseRows},
	}
}
