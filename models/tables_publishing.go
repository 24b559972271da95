package models

func publishingTables() []Table {
	return []Table{
		{Name: "findings", Writer: "governance/findings", Erasure: EraseNothing},
		{Name: "finding_reports", Writer: "governance/findings", Parent: "report_revisions", ParentKey: "revision_id", Erasure: EraseWithParent},
		{Name: "received_evidence", Writer: "governance/findings", Erasure: EraseNothing},
		{Name: "responses", Writer: "governance/responses", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "text = '', version = '', withdrawn = TRUE"},
		{Name: "letters", Writer: "federation/letters", Erasure: EraseNothing},
		{Name: "followups", Writer: "governance/responses", Owner: "author_id", Export: true, Erasure: EraseRows},
		{Name: "speakerships", Writer: "governance/responses", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "saved_filters", Writer: "governance/desk", Owner: "owner_id", Export: true, Erasure: EraseRows},
		{Name: "desk_visits", Writer: "governance/desk", Owner: "member_id", Export: true, Erasure: EraseRows},
		{
			Name: "desk_fields", Writer: "governance/desk", Owner: "author_id", Export: true, Erasure: EraseOwner,
			Blank: "value = CASE WHEN name IN ('note', 'ticket') THEN '' ELSE value END",
		},
		{Name: "webhooks", Writer: "federation/webhooks", Owner: "owner_id", Export: true, Secret: []string{"secret"}, Erasure: EraseRows},
		{Name: "webhook_findings", Writer: "federation/webhooks", Parent: "webhooks", ParentKey: "webhook_id", Erasure: EraseWithParent},
		{Name: "webhook_calls", Writer: "federation/webhooks", Parent: "webhooks", ParentKey: "webhook_id", Erasure: EraseWithParent, Transient: true},
	}
}
