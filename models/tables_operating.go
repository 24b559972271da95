package models

func operatingTables() []Table {
	return []Table{
		{Name: "task_results", Writer: "internal/jobs", Erasure: EraseNothing, Transient: true},
		{Name: "submissions", Writer: "internal/once", Owner: "member_id", Erasure: EraseRows, Transient: true},
		{Name: "mailboxes", Writer: "internal/mail", Owner: "member_id", Export: true, Secret: []string{"unsubscribe_key", "link_hash"}, Erasure: EraseRows},
	}
}
