package models

func moderatingTables() []Table {
	return []Table{
		{
			Name: "moderation_acts", Writer: "governance/moderation", Owner: "member_id", Export: true, Secret: []string{"grounds"}, Erasure: EraseOwner,
			Blank: "reason = '', salt = '', grounds = ''",
			// The reason is its moderator's words. They may not learn on whom the act fell.
			Second: &Table{
				Name: "moderation_acts", Owner: "moderator_id", Export: true, Secret: []string{"member_id", "grounds"}, Erasure: EraseWords,
				Blank: "reason = '', salt = ''", Worded: "reason <> ''",
			},
		},
		{
			Name: "complaints", Writer: "governance/moderation", Owner: "complainant_id", Export: true, Erasure: EraseRows,
			Secret: []string{"member_id", "grounds", "act_id"},
			// The person complained of is not told of it, so it is not in their export.
			Second: &Table{Name: "complaints", Owner: "member_id", Erasure: EraseOwner, Blank: "grounds = ''"},
		},
		{Name: "complaint_jurors", Writer: "governance/moderation", Owner: "member_id", Export: true, Erasure: EraseRows},
		{
			Name: "kept_revisions", Writer: "internal/content", Owner: "author_id", Export: true, Secret: []string{"digest"}, Erasure: EraseRows,
			// One that only a complaint holds would tell its author of the complaint.
			Withheld: `NOT EXISTS (SELECT 1 FROM moderation_acts a WHERE a.target_id = kept_revisions.target_id AND a.state = 'in_force'
					AND (a.grounds = digest OR a.id IN (SELECT act_id FROM complaints c WHERE c.grounds = digest)))
				OR EXISTS (SELECT 1 FROM moderation_acts a WHERE a.target_id = kept_revisions.target_id AND a.kind = 'quarantine' AND a.state = 'in_force')`,
		},
		{Name: "appeals", Writer: "governance/moderation", Owner: "appellant_id", Export: true, Erasure: EraseOwner, Blank: "statement = ''"},
		{Name: "jurors", Writer: "governance/moderation", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "merges", Writer: "governance/moderation", Erasure: EraseNothing},
	}
}
