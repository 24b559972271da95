package models

func decidingTables() []Table {
	return []Table{
		{Name: "proposals", Owner: "proposer_id", Export: true, Secret: []string{"matter"}, Erasure: EraseOwner, Blank: "reason = ''"},
		{Name: "voters", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "ballots", Erasure: EraseNothing},
		{Name: "remarks", Owner: "author_id", Export: true, Erasure: EraseRows},
	}
}
