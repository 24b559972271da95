package models

// None of these tables holds anything of a member's.
func federatingTables() []Table {
	var tables []Table
	for _, name := range []string{
		"actor_keys", "remote_actors", "activity_records", "peer_rules", "peers", "deliveries", "followers", "subscriptions",
		"posts", "remote_posts", "provenances", "uptakes", "outside_replies", "remote_pictures",
	} {
		tables = append(tables, Table{Name: name, Erasure: EraseNothing})
	}
	return tables
}
