package models

func federatingTables() []Table {
	return []Table{
		{Name: "forwarded_complaints", Writer: "federation/complaints", Owner: "author_id", Export: true, Erasure: EraseRows},
		{Name: "peer_rules", Writer: "federation/peers", Owner: "author_id", Export: true, Erasure: EraseOwner, Blank: "reason = ''"},
		{Name: "shared_contributions", Writer: "federation/outbox", Owner: "author_id", Export: true, Erasure: EraseOwner},
		{Name: "withdrawals", Writer: "federation/outbox", Owner: "author_id", Export: true, Erasure: EraseRows},
		// None of the others holds anything of a member's.
		{Name: "actor_keys", Writer: "federation/actors", Erasure: EraseNothing},
		{Name: "remote_actors", Writer: "federation/actors", Erasure: EraseNothing},
		{Name: "activity_records", Writer: "federation/actors", Erasure: EraseNothing},
		{Name: "peers", Writer: "federation/delivery", Erasure: EraseNothing},
		{Name: "deliveries", Writer: "federation/delivery", Erasure: EraseNothing},
		{Name: "followers", Writer: "federation/subscriptions", Erasure: EraseNothing},
		{Name: "subscriptions", Writer: "federation/subscriptions", Erasure: EraseNothing},
		{Name: "nearby_communities", Writer: "federation/suggestions", Erasure: EraseNothing, Transient: true},
		{Name: "posts", Writer: "federation/outbox", Erasure: EraseNothing},
		{Name: "holders", Writer: "federation/outbox", Erasure: EraseNothing},
		{Name: "withdrawal_deliveries", Writer: "federation/outbox", Erasure: EraseNothing},
		{Name: "remote_posts", Writer: "federation/subscriptions", Erasure: EraseNothing},
		{Name: "provenances", Writer: "federation/positions", Erasure: EraseNothing},
		{Name: "uptakes", Writer: "federation/positions", Erasure: EraseNothing},
		{Name: "outside_replies", Writer: "federation/replies", Erasure: EraseNothing},
		{Name: "reply_allowances", Writer: "federation/replies", Erasure: EraseNothing},
		{Name: "remote_pictures", Writer: "federation/subscriptions", Erasure: EraseNothing},
	}
}
