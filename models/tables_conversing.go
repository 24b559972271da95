package models

func conversingTables() []Table {
	return []Table{
		{Name: "conversations", Writer: "audit/chat", Owner: "member_id", Export: true, Secret: []string{"fingerprint_digest"}, Erasure: EraseRows, Batch: 2},
		{Name: "conversation_turns", Writer: "audit/chat", Parent: "conversations", ParentKey: "conversation_id", Export: true, Erasure: EraseWithParent},
		{Name: "pastes", Writer: "audit/chat", Parent: "conversations", ParentKey: "conversation_id", Export: true, Erasure: EraseWithParent},
		{Name: "turn_images", Writer: "audit/chat", Parent: "conversations", ParentKey: "conversation_id", Export: true, Erasure: EraseWithParent},
		{Name: "turn_flags", Writer: "audit/chat", Owner: "member_id", Export: true, Erasure: EraseRows, Batch: 50},
		{Name: "turn_flag_revisions", Writer: "audit/chat", Parent: "turn_flags", ParentKey: "flag_id", Export: true, Erasure: EraseWithParent},
		{Name: "check_ins", Writer: "audit/chat", Parent: "conversations", ParentKey: "conversation_id", Export: true, Erasure: EraseWithParent},
		{Name: "guidance_settings", Writer: "audit/guidance", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "guidance_mutes", Writer: "audit/guidance", Owner: "member_id", Export: true, Erasure: EraseRows},
		{
			Name: "adopted_findings", Writer: "audit/guidance", Owner: "member_id", Export: true, Erasure: EraseRows,
			Withheld: quarantined("finding_id", "findings") + " OR " + quarantined("(SELECT description_id FROM findings WHERE id = finding_id)", "descriptions"),
		},
		{Name: "imports", Writer: "audit/imports", Owner: "member_id", Erasure: EraseRows, Batch: 1, Transient: true},
		{Name: "import_chunks", Writer: "audit/imports", Parent: "imports", ParentKey: "import_id", Erasure: EraseWithParent, Batch: 1, Transient: true},
		{Name: "import_entries", Writer: "audit/imports", Parent: "imports", ParentKey: "import_id", Erasure: EraseWithParent, Batch: 200, Transient: true},
	}
}
