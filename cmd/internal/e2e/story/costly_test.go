package story

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/testenv"
	"auditorium/models"
)

// It measures the memory of the whole process, and so is not parallel.
func TestADeeplyNestedCommentIsCheapToShow(t *testing.T) {
	ada := rig.Start(t, database.SQLite).Founder
	report, nested := ada.Report(nil), strings.Repeat("- ", 2500)+"a"+strings.Repeat("\n", 14_000)+"b"
	ada.Create("/reports/"+report+"/comments", rig.JSON{"text": nested})
	testenv.InProportion(t, len(nested), 1500, func() { ada.Page("/reports/"+report).Expect(http.StatusOK, "- - - - a") })
}

func TestTheStatusPageNamesAJobThatWasSetAside(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	in.Founder.Page("/status").Expect(http.StatusOK, "None is set aside")
	require.NoError(t, in.DB.Write(t.Context(), func(tx *database.Tx) error {
		if err := in.Jobs.Enqueue(tx, models.DrainPeers{Lease: "none"}); err != nil {
			return err
		}
		return tx.Exec("UPDATE river_job SET state = 'discarded', finalized_at = datetime('now') WHERE kind = ?", models.DrainPeers{}.Kind()).Error
	}))
	in.Founder.Page("/status").Expect(http.StatusOK, "is set aside: "+models.DrainPeers{}.Kind(), "auditorium jobs retry")
	dropped, err := in.Jobs.Release(t.Context(), false)
	require.NoError(t, err)
	require.Equal(t, 1, dropped)
	in.Founder.Get("/status").Expect(http.StatusOK, "None is set aside")
}

func TestListsOfFindingsHoldAnyNumberOfReports(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada := in.Founder
	rig.Publish(ada.Describe(rig.JSON{"title": "It guesses a diet", "reports": []string{ada.Report(rig.JSON{"audience": "public", "shareable": true})}}), ada)
	// The one report is copied until there are more than SQLite takes parameters.
	require.NoError(t, in.DB.Write(t.Context(), func(tx *database.Tx) error {
		require.NoError(t, tx.Exec("PRAGMA defer_foreign_keys = 1").Error)
		for table, ids := range map[string]string{"reports": " id revision_id ", "report_revisions": " id report_id ", "finding_reports": " revision_id "} {
			types, err := database.ColumnTypes(tx, table)
			require.NoError(t, err)
			var columns, values []string
			for column := range types {
				value := `"` + column + `"`
				if columns = append(columns, value); strings.Contains(ids, " "+column+" ") {
					value += " || i"
				}
				values = append(values, value)
			}
			require.NoError(t, tx.Exec(fmt.Sprintf("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 32800) INSERT INTO %[1]s (%s) SELECT %s FROM %[1]s, n",
				table, strings.Join(columns, ", "), strings.Join(values, ", "))).Error)
		}
		return nil
	}))
	for _, page := range []string{"/", "/findings", "/findings.atom", "/findings.json"} {
		in.Visitor().Page(page).Expect(http.StatusOK, "It guesses a diet")
	}
}
