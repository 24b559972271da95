package operating

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media/mediatest"
)

func TestABackupUnderLoadRestoresIntoEitherDatabase(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		old, away := rig.NewProcess(t, dbtest.Location(t, database.SQLite)), rig.Start(t, database.SQLite)
		people := old.Found("Home", "bea")
		ada := people[0]
		old.Serve()
		away.Founder.Follow(ada.Address("home"))
		image := ada.Upload(mediatest.PhonePhoto(t, 6))
		report := ada.Report(rig.JSON{"title": rig.HardTitle, "evidence": []rig.JSON{{"kind": "images", "images": []rig.JSON{{"media": image, "alt": "A test card"}}}}})
		writes := startLoad(t, ada, people[1])
		writes.awaitMore(t, 16)
		require.False(t, writes.stopped.Load(), "the load was refused")

		// The backup is taken under load, so it is held to what had settled before it began.
		answers := map[string]string{}
		finding := rig.Items[findings.Finding](ada.Get("/findings"))[0]
		for _, path := range []string{
			"/charter", "/me", "/members", "/reports/" + report, "/media/" + image + "/file", "/media/" + image + "/file?size=thumbnail",
			"/findings/" + string(finding.ID), "/search?q=assumes",
		} {
			answers[path] = ada.Get(path).Expect(http.StatusOK).Text
		}
		require.Contains(t, answers["/search?q=assumes"], report)
		archive := filepath.Join(t.TempDir(), "my backup.zip")
		assert.Contains(t, old.Run("backup", archive), "2 image files")
		writes.awaitMore(t, 1)
		writes.stop()
		require.Empty(t, writes.refusals)
		old.Stop()

		moved := rig.NewProcess(t, dbtest.Location(t, dialect))
		moved.Addr, moved.URL = old.Addr, old.URL
		moved.Run("restore", archive)
		moved.Run("ledger", "verify")
		moved.Serve()
		for path, before := range answers {
			assert.Equal(t, before, ada.Get(path).Expect(http.StatusOK).Text, path)
		}
		listed := rig.Items[struct{ ID string }](ada.Get("/reports?limit=100"))
		assert.Len(t, listed, min(rig.As[struct{ Reports int }](ada.Get("/explore")).Reports, 100), "the charts count each restored report once")
		rig.Publish(ada.Describe(rig.JSON{"title": "After the move"}), people...)
		away.Founder.AwaitFindings("a finding signed with the restored key", func(list []findings.Finding) bool {
			return slices.ContainsFunc(list, func(f findings.Finding) bool { return f.Title == "After the move" })
		})
		_, refusal, err := moved.Try("restore", archive)
		require.Error(t, err)
		assert.Contains(t, refusal, "never overwrites")
	})
}

func TestARestoreHoldsOldDeliveriesBack(t *testing.T) {
	t.Parallel()
	old, away := rig.NewProcess(t, dbtest.Location(t, database.SQLite)), rig.Start(t, database.SQLite)
	ada := old.Found("Home")[0]
	old.Serve()
	away.Founder.Follow(ada.Address("home"))
	away.Stop()
	rig.Publish(ada.Describe(nil), ada)
	rig.Eventually(t, "the delivery to wait", func() bool { return strings.Contains(ada.Get("/status").Text, "2 activities are waiting") })
	old.Stop()
	archive := filepath.Join(t.TempDir(), "backup.zip")
	old.Run("backup", archive)

	moved := rig.NewProcess(t, dbtest.Location(t, database.SQLite))
	moved.Addr, moved.URL = old.Addr, old.URL
	_, notice, err := moved.Try("restore", archive)
	require.NoError(t, err)
	assert.Contains(t, notice, "auditorium deliveries send")
	away.Restart()
	moved.Serve()
	assert.Equal(t, "Released 2 deliveries", moved.Run("deliveries", "send"), "it was still there to release")
	away.Founder.AwaitFindings("the held finding", func(list []findings.Finding) bool { return len(list) == 1 })
}

func TestARestoreChecksTheArchiveFirst(t *testing.T) {
	t.Parallel()
	old := rig.NewProcess(t, dbtest.Location(t, database.SQLite))
	old.Found("Home")
	path := filepath.Join(t.TempDir(), "backup.zip")
	old.Run("backup", path)
	whole, err := os.ReadFile(path)
	require.NoError(t, err)
	flipped := bytes.Clone(whole)
	flipped[bytes.Index(whole, []byte("tables/members.jsonl"))+40] ^= 0xff

	at := dbtest.Location(t, database.SQLite)
	for cause, content := range map[string][]byte{"cut short": whole[:len(whole)*2/3], "damaged": flipped, "not a whole backup": nil} {
		require.NoError(t, os.WriteFile(path, content, 0o600))
		_, refusal, err := rig.NewProcess(t, at).Try("restore", path)
		require.Error(t, err)
		assert.Contains(t, refusal, cause)
	}
	written, err := os.ReadDir(at.Folder)
	require.NoError(t, err)
	assert.Empty(t, written)
}
