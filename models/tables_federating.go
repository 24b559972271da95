package models

func federatingTables() []Table {
	tables := []Table{
		{Name: "forwarded_complaints", Owner: "author_id", Export: true, Erasure: EraseRows},
		{Name: "peer_rules", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "reason = ''"},
	}
	// None of the others holds anything of a member's.
	for _, name := range []string{
		"actor_keys", "remote_actors", "activity_records", "peers", "deliveries", "followers", "subscriptions",
		"posts", "remote_posts", "provenances", "uptakes", "outside_replies", "reply_allowances", "remote_pictures",
	} {
		tables = append(tables, Table{Name: name, Erasure: EraseNothing})
	}
	return tables
}
