package models

func operatingTables() []Table {
	return []Table{
		{Name: "task_results", Erasure: EraseNothing, Transient: true},
		{Name: "mailboxes", Owner: "member_id", Export: true, Secret: []string{"unsubscribe_key", "link_hash"}, Erasure: EraseRows},
	}
}
