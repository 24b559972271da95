package models

func communityTables() []Table {
	return []Table{
		{Name: "instance", Writer: "internal/database", Erasure: EraseNothing},
		{Name: "charter_versions", Writer: "policies", Erasure: EraseNothing},
		{Name: "ledger_entries", Writer: "governance/ledger", Erasure: EraseNothing},
		{
			Name: "members", Writer: "governance/members", Owner: "id", Export: true, Secret: []string{"password_hash"}, Erasure: EraseWords,
			ColumnWriters: map[string]string{"password_hash": "internal/accounts", "language": "internal/accounts", "active_on": "internal/accounts"},
			Blank:         "handle = '', handle_look = '', handle_key = '~' || id, password_hash = '', moderator_until = NULL, language = '', state = '" + string(MemberErased) + "'",
			Worded:        "password_hash <> '' OR language <> ''",
		},
		{Name: "logins", Writer: "internal/accounts", Owner: "member_id", Export: true, Secret: []string{"secret_hash", "key_wrap", "passkey_wrap"}, Erasure: EraseRows},
		{Name: "recovery_codes", Writer: "internal/accounts", Owner: "member_id", Erasure: EraseRows},
		{Name: "passkeys", Writer: "internal/accounts", Owner: "member_id", Export: true, Secret: []string{"credential_id", "credential", "key_wrap"}, Erasure: EraseRows},
		{Name: "passkey_challenges", Writer: "internal/accounts", Owner: "member_id", Erasure: EraseRows, Transient: true},
		{Name: "sign_in_attempts", Writer: "internal/accounts", Erasure: EraseNothing, Transient: true},
		{Name: "invitations", Writer: "governance/members", Owner: "creator_id", Export: true, Secret: []string{"secret_hash"}, Erasure: EraseRows},
		{Name: "notifications", Writer: "internal/notify", Owner: "member_id", Export: true, Erasure: EraseRows, Batch: 200},
		{Name: "muted_topics", Writer: "internal/notify", Owner: "member_id", Export: true, Erasure: EraseRows},
	}
}
