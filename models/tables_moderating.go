package models

func moderatingTables() []Table {
	return []Table{
		{Name: "moderation_acts", Owner: "member_id", Export: true, Erasure: EraseOwner, Blank: "reason = '', salt = ''"},
		{Name: "complaints", Owner: "complainant_id", Export: true, Erasure: EraseRows},
		{Name: "appeals", Owner: "appellant_id", Export: true, Erasure: EraseOwner, Blank: "statement = ''"},
		{Name: "jurors", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "merges", Erasure: EraseNothing},
	}
}
