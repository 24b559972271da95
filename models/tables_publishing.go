package models

func publishingTables() []Table {
	return []Table{
		{Name: "findings", Erasure: EraseNothing},
		{Name: "finding_reports", Parent: "report_revisions", ParentKey: "revision_id", Erasure: EraseWithParent},
		{Name: "responses", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "text = '', version = '', withdrawn = TRUE"},
		{Name: "followups", Owner: "author_id", Export: true, Erasure: EraseRows},
		{Name: "speakerships", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "saved_filters", Owner: "owner_id", Export: true, Erasure: EraseRows},
		{Name: "desk_visits", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "webhooks", Owner: "owner_id", Export: true, Secret: []string{"secret"}, Erasure: EraseRows},
		{Name: "webhook_findings", Parent: "webhooks", ParentKey: "webhook_id", Erasure: EraseWithParent},
		{Name: "webhook_calls", Parent: "webhooks", ParentKey: "webhook_id", Erasure: EraseWithParent, Transient: true},
	}
}
