package operating

import (
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/media/mediatest"
	"auditorium/internal/testenv"
)

func TestAFullDiskIsExplainedAndOutlived(t *testing.T) {
	t.Parallel()
	disk := t.TempDir()
	if exec.CommandContext(t.Context(), "mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk).Run() != nil {
		testenv.Missing(t, "the right to mount a tmpfs")
	}
	t.Cleanup(func() { assert.NoError(t, exec.Command("umount", disk).Run()) }) //nolint:noctx // The test's context has ended.
	home := rig.NewProcess(t, database.Location{Folder: disk})
	ada := home.Found("Home")[0]
	home.Serve()
	before := ada.Report(nil)
	browser := rig.NewClient(t, home.URL, "")
	link, err := url.Parse(strings.Fields(home.Run("member", "add", "--links", "bea"))[1])
	require.NoError(t, err)
	browser.Submit(link.Path, link.Path, nil).Expect(http.StatusSeeOther)

	filler := filepath.Join(disk, "filler")
	require.ErrorContains(t, os.WriteFile(filler, make([]byte, 16<<20), 0o600), "no space left")
	long := rig.JSON{"title": "Long", "system": "ChatGPT", "observation": strings.Repeat("So much to say. ", 1000)}
	var refused *rig.Response
	rig.Eventually(t, "the write-ahead log's own room to run out", func() bool {
		refused = ada.Post("/reports", long)
		return refused.Status != http.StatusCreated
	})
	refused.Expect(http.StatusServiceUnavailable, "disk is full")
	ada.Post("/media", mediatest.PhonePhoto(t, 1)).Expect(http.StatusServiceUnavailable, "disk is full")
	typed := url.Values{"_prose": {"observation"}, "title": {"Typed words"}, "system": {"ChatGPT"}, "observation": {strings.Repeat("Not lost. ", 1900)}}
	browser.Submit("/reports/new", "/reports/new", typed).Expect(http.StatusServiceUnavailable, "disk is full", "Not lost. Not lost.")
	ada.Get("/reports/" + before).Expect(http.StatusOK)

	require.NoError(t, os.Remove(filler))
	ada.Create("/reports", long)
	home.Run("ledger", "verify")
}

func TestAPostgresRestartIsExplainedAndOutlived(t *testing.T) {
	t.Parallel()
	server := startPostgres(t)
	home, away := rig.NewProcess(t, database.Location{Folder: t.TempDir(), URL: server.url()}), rig.Start(t, database.SQLite)
	ada := home.Found("Home")[0]
	home.Serve()
	away.Founder.Follow(ada.Address("home"))
	description := ada.Describe(nil)

	server.run("pg_ctl", "stop", "-m", "immediate")
	ada.Get("/reports").Expect(http.StatusServiceUnavailable, "cannot reach its database")
	ada.Post("/descriptions", rig.JSON{"title": "x", "text": "x", "instead": "x"}).Expect(http.StatusServiceUnavailable, "cannot reach its database")
	visitor := rig.NewClient(t, home.URL, "")
	visitor.Page("/findings").Expect(http.StatusServiceUnavailable, "cannot reach its database")
	visitor.Page("/healthz").Expect(http.StatusServiceUnavailable)

	server.start()
	rig.Eventually(t, "the instance to recover", func() bool {
		return strings.Contains(ada.Get("/status").Text, "PostgreSQL takes writes")
	})
	rig.Publish(description, ada)
	away.Founder.AwaitFindings("jobs to run again", func(list []findings.Finding) bool { return len(list) == 1 })
}

// postgres is a server of the test's own, which it can stop.
type postgres struct {
	t            *testing.T
	folder, port string
}

func startPostgres(t *testing.T) postgres {
	folder, err := os.MkdirTemp("", "auditorium-postgres-") //nolint:usetesting // The server's user cannot enter t.TempDir.
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(folder)) })
	require.NoError(t, os.Chmod(folder, 0o777))
	_, port, err := net.SplitHostPort(rig.FreeAddress(t))
	require.NoError(t, err)
	server := postgres{t: t, folder: folder, port: port}
	server.run("initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-sync")
	server.start()
	t.Cleanup(func() { _ = server.command("pg_ctl", "stop", "-m", "immediate").Run() })
	return server
}

func (p postgres) url() string {
	return "postgres://postgres@127.0.0.1:" + p.port + "/postgres?sslmode=disable"
}

func (p postgres) start() {
	p.run("pg_ctl", "start", "-w", "-l", "log", "-o", "-c fsync=off -c listen_addresses=127.0.0.1 -k "+p.folder+" -p "+p.port)
}

func (p postgres) run(program string, args ...string) {
	output, err := p.command(program, args...).CombinedOutput()
	require.NoError(p.t, err, "%s", output)
}

func (p postgres) command(program string, args ...string) *exec.Cmd {
	words := append([]string{testenv.Program(p.t, program), "-D", "data"}, args...)
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root.
		words = append([]string{testenv.Program(p.t, "runuser"), "-u", "postgres", "--"}, words...)
	}
	command := exec.Command(words[0], words[1:]...) //nolint:noctx // It also stops the server, after the test's context has ended.
	command.Dir = p.folder
	return command
}
