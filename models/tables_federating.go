package models

func federatingTables() []Table {
	tables := []Table{{Name: "forwarded_complaints", Owner: "author_id", Export: true, Erasure: EraseRows}}
	// None of the others holds anything of a member's.
	for _, name := range []string{
		"actor_keys", "remote_actors", "activity_records", "peer_rules", "peers", "deliveries", "followers", "subscriptions",
		"posts", "remote_posts", "provenances", "uptakes", "outside_replies", "reply_allowances", "remote_pictures",
	} {
		tables = append(tables, Table{Name: name, Erasure: EraseNothing})
	}
	return tables
}
