package main

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestLedgerVerifyNamesWhatWasChanged(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada, bea, cai := in.Founder, in.Member("bea"), in.Member("cai")
		vote := ada.Create("/proposals", rig.JSON{"kind": "accept_description", "description": ada.Describe(nil), "publish": true})
		ada.Vote(vote, models.ChoiceYes)
		bea.Vote(vote, models.ChoiceYes)
		receipt := string(cai.Vote(vote, models.ChoiceNo).Receipt)
		rig.Pass(rig.JSON{"kind": "amend_charter", "charter": rig.JSON{"minority": rig.JSON{"backings": 4}}}, ada, bea, cai)
		head := rig.Items[findings.Finding](in.Visitor().Get("/findings"))[0].Ledger.Hash

		verify := func(heads ...string) (string, error) {
			var out strings.Builder
			err := ledgerVerifyCommand{Head: heads}.Run(invocation{Context: t.Context(), storage: in.Storage, stdout: &out, log: slog.New(slog.DiscardHandler)})
			return out.String(), err
		}
		execute := func(statement string) {
			statement = strings.NewReplacer("VOTE", vote, "RECEIPT", receipt).Replace(statement)
			require.NoError(t, in.DB.Write(t.Context(), func(tx *database.Tx) error { return database.Affected(tx.Exec(statement)) }), statement)
		}
		for _, c := range []struct{ change, undo, named string }{
			{
				"UPDATE ledger_entries SET kind = 'member.removed' WHERE seq = 2", "UPDATE ledger_entries SET kind = 'member.added' WHERE seq = 2",
				"Entry 2 (member.removed) has been changed",
			},
			{
				"UPDATE ledger_entries SET details = details || '}' WHERE seq = 1",
				"UPDATE ledger_entries SET details = replace(details, '}}', '}') WHERE seq = 1", "Entry 1 (community.founded) has been changed",
			},
			{
				"UPDATE ledger_entries SET signature = '00' || signature WHERE seq = 3",
				"UPDATE ledger_entries SET signature = substr(signature, 3) WHERE seq = 3", "Entry 3 (member.added) is not signed",
			},
			{"UPDATE ledger_entries SET seq = 99 WHERE seq = 2", "UPDATE ledger_entries SET seq = 2 WHERE seq = 99", "Entry 2 is missing"},
			{"UPDATE instance SET ledger_length = ledger_length + 1", "UPDATE instance SET ledger_length = ledger_length - 1", "The ledger ends at entry"},
			{
				"UPDATE ballots SET choice = 'yes' WHERE receipt = 'RECEIPT'", "UPDATE ballots SET choice = 'no' WHERE receipt = 'RECEIPT'",
				"Vote " + vote + " has a ballot that has been changed: receipt " + receipt,
			},
			{
				"INSERT INTO ballots VALUES ('VOTE', 'stuffed', 'no', '')", "DELETE FROM ballots WHERE receipt = 'stuffed'",
				"never cast: receipt stuffed",
			},
			{
				"DELETE FROM ballots WHERE receipt = 'RECEIPT'", "INSERT INTO ballots VALUES ('VOTE', 'RECEIPT', 'no', '')",
				"Vote " + vote + " does not have the ballots that were counted",
			},
			{"UPDATE proposals SET no_ballots = 0 WHERE id = 'VOTE'", "UPDATE proposals SET no_ballots = 1 WHERE id = 'VOTE'", "has “0” stored for no"},
			{
				`UPDATE charter_versions SET document = replace(document, '"backings":4', '"backings":9') WHERE version = 2`,
				`UPDATE charter_versions SET document = replace(document, '"backings":9', '"backings":4') WHERE version = 2`,
				"Version 2 of the charter is not the text",
			},
		} {
			execute(c.change)
			out, err := verify()
			assert.ErrorContains(t, err, "does not verify", c.change)
			assert.Contains(t, out, c.named)
			execute(c.undo)
		}

		out, err := verify(head)
		require.NoError(t, err, out)
		assert.Contains(t, out, "The ledger is whole. Entries: 11. Votes recounted: 2.")
		out, err = verify("a head of some other history")
		assert.Error(t, err)
		assert.Contains(t, out, "does not pass through")
	})
}
