package models

func conversingTables() []Table {
	return []Table{
		{Name: "conversations", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "conversation_turns", Parent: "conversations", ParentKey: "conversation_id", Export: true, Erasure: EraseWithParent},
		{Name: "turn_images", Parent: "conversations", ParentKey: "conversation_id", Export: true, Erasure: EraseWithParent},
		{Name: "turn_flags", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "turn_flag_revisions", Parent: "turn_flags", ParentKey: "flag_id", Export: true, Erasure: EraseWithParent},
		{Name: "guidance_settings", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "guidance_mutes", Owner: "member_id", Export: true, Erasure: EraseRows},
		{
			Name: "adopted_findings", Owner: "member_id", Export: true, Erasure: EraseRows,
			Withheld: quarantined("finding_id", "findings") + " OR " + quarantined("(SELECT description_id FROM findings WHERE id = finding_id)", "descriptions"),
		},
		{Name: "imports", Owner: "member_id", Erasure: EraseRows, Transient: true},
		{Name: "import_chunks", Parent: "imports", ParentKey: "import_id", Erasure: EraseWithParent, Transient: true},
		{Name: "import_entries", Parent: "imports", ParentKey: "import_id", Erasure: EraseWithParent, Transient: true},
	}
}
