package models

func communityTables() []Table {
	return []Table{
		{Name: "instance", Erasure: EraseNothing},
		{Name: "charter_versions", Erasure: EraseNothing},
		{Name: "ledger_entries", Erasure: EraseNothing},
		{
			Name: "members", Owner: "id", Export: true, Secret: []string{"password_hash"}, Erasure: EraseWords,
			Blank: "handle = '', handle_key = '~' || id, password_hash = '', moderator_until = NULL, language = '', state = '" + string(MemberErased) + "'",
		},
		{Name: "logins", Owner: "member_id", Export: true, Secret: []string{"secret_hash"}, Erasure: EraseRows},
		{Name: "recovery_codes", Owner: "member_id", Erasure: EraseRows},
		{Name: "passkeys", Owner: "member_id", Export: true, Secret: []string{"credential_id", "credential"}, Erasure: EraseRows},
		{Name: "passkey_challenges", Owner: "member_id", Erasure: EraseRows, Transient: true},
		{Name: "sign_in_attempts", Erasure: EraseNothing, Transient: true},
		{Name: "invitations", Owner: "creator_id", Export: true, Secret: []string{"secret_hash"}, Erasure: EraseRows},
		{Name: "notifications", Owner: "member_id", Export: true, Erasure: EraseRows},
		{Name: "muted_topics", Owner: "member_id", Export: true, Erasure: EraseRows},
	}
}
