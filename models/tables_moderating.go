package models

func moderatingTables() []Table {
	return []Table{
		{
			Name: "moderation_acts", Writer: "governance/moderation", Owner: "member_id", Export: true, Secret: []string{"grounds"}, Erasure: EraseOwner,
			Blank: "reason = '', salt = '', grounds = ''",
			// The reason is its moderator's words. They may not learn on whom the act fell.
			Second: &Table{
				Name: "moderation_acts", Owner: "moderator_id", Export: true, Secret: []string{"member_id", "grounds"}, Erasure: EraseWords,
				Blank: "reason = '', salt = ''",
			},
		},
		{Name: "complaints", Writer: "governance/moderation", Owner: "complainant_id", Export: true, Erasure: EraseRows},
		{Name: "appeals", Writer: "governance/moderation", Owner: "appellant_id", Export: true, Erasure: EraseOwner, Blank: "statement = ''"},
		{Name: "jurors", Writer: "governance/moderation", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "merges", Writer: "governance/moderation", Erasure: EraseNothing},
	}
}
