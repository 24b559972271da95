package sealing_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

// plainTables are the tables of members' rows that the lock leaves alone, by the reason.
var plainTables = map[string]string{
	"others read it": `members drives verifications descriptions description_versions dissents variants translations proposals remarks responses followups
		desk_fields forwarded_complaints peer_rules studies study_cases study_replies alt_offers examples moderation_acts complaints kept_revisions appeals`,
	"it holds no words of the member's own": `recovery_codes passkey_challenges invitations notifications muted_topics reports report_tags description_reports
		dissent_shares counted_stances backings review_answers voters finding_reports speakerships desk_visits webhook_findings webhook_calls shared_contributions
		withdrawals judgements images report_images daily_usages example_images guidance_settings guidance_mutes complaint_jurors jurors work_keys`,
	"it holds only published words":           `adopted_findings`,
	"it is a setting":                         `logins passkeys muted_tags saved_filters`,
	"the server needs it with its owner away": `webhooks mailboxes sheets sheet_rows`,
	"it is encrypted already":                 `sheet_parts submissions member_keys`,
}

// plainColumns are the text columns of sealed tables that hold none of a member's words, apart from ids.
var plainColumns = map[string]string{
	"report_drafts": "image_ids", "comments": "moderation audience kind", "stance_changes": "same_as kind", "runs": "example",
	"stances":       "same_as kind title text instead", // The last three are the description's, as it was adopted.
	"outputs":       "backend failure state claim outcome",
	"conversations": "backend fingerprint_digest origin warnings", "conversation_turns": "outcome role backend", "imports": "state choice tally",
}

func TestEveryTableOfMembersRowsIsSealedOrSaysWhyNot(t *testing.T) {
	tx := dbtest.Open(t, database.SQLite).Read(t.Context())
	sealed := map[string]models.SealedTable{}
	for _, table := range models.SealedTables() {
		sealed[table.Name] = table
	}
	var excused []string
	for _, tables := range plainTables {
		excused = append(excused, strings.Fields(tables)...)
	}
	for _, table := range models.Tables() {
		declared, isSealed := sealed[table.Name]
		if delete(sealed, table.Name); table.Owner == "" && table.Parent == "" {
			assert.False(t, isSealed, "%s has no owner to seal it for", table.Name)
			continue
		}
		if isSealed == slices.Contains(excused, table.Name) {
			t.Errorf("put %s in models.SealedTables if it holds a member's private words, or else in plainTables here", table.Name)
		}
		if !isSealed {
			continue
		}
		types, err := database.ColumnTypes(tx, table.Name)
		require.NoError(t, err)
		for _, column := range declared.Columns {
			assert.Contains(t, []string{"TEXT", "BLOB"}, types[column], "%s.%s", table.Name, column)
		}
		known := slices.Concat(declared.Columns, strings.Fields(plainColumns[table.Name]), []string{"id"})
		for column, kind := range types {
			if (kind == "TEXT" || kind == "BLOB") && !strings.HasSuffix(column, "_id") && !slices.Contains(known, column) {
				t.Errorf("put %s.%s in models.SealedTables if it holds a member's words, or else in plainColumns here", table.Name, column)
			}
		}
	}
	assert.Empty(t, sealed, "these are not in models.Tables")
}
