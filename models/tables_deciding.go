package models

func decidingTables() []Table {
	return []Table{
		{Name: "proposals", Writer: "governance/proposals", Owner: "proposer_id", Export: true, Secret: []string{"matter"}, Erasure: EraseOwner, Blank: "reason = ''"},
		{Name: "voters", Writer: "governance/proposals", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "ballots", Writer: "governance/proposals", Erasure: EraseNothing},
		{Name: "remarks", Writer: "governance/proposals", Owner: "author_id", Export: true, Erasure: EraseRows},
	}
}
