//go:build stress

package stress

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/clock"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/testenv"
	"auditorium/models"
)

const (
	memoryCap   = 512 << 20
	longestWait = 250 * time.Millisecond
)

func TestUsual(t *testing.T)    { run(t, 1) }
func TestTenTimes(t *testing.T) { run(t, 10) }

func run(t *testing.T, scale int) {
	// With this tag the program prints how long each write held the lock.
	binary := filepath.Join(t.TempDir(), "auditorium")
	build := exec.CommandContext(t.Context(), "go", "build", "-tags", "stress", "-ldflags=-s -w", "-o", binary, "./cmd/auditorium")
	build.Dir = testenv.Root(t)
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)
	t.Setenv("AUDITORIUM_TEST_BINARY", binary)

	at := dbtest.Location(t, database.SQLite)
	server := rig.NewProcess(t, at)
	began := time.Now()
	w := seed(t, server, at, scale)
	photo, progressive := photos(t)
	subscriber := rig.NewProcess(t, dbtest.Location(t, database.SQLite))
	follower := subscriber.Found("Elsewhere")[0]
	subscriber.Serve()
	// It would be on another machine, so it gets only the processor time that nothing else wants.
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", subscriber.Pid()))
	require.NoError(t, err)
	for _, thread := range threads {
		id, _ := strconv.Atoi(filepath.Base(thread))
		require.NoError(t, syscall.Setpriority(syscall.PRIO_PROCESS, id, 19))
	}
	t.Logf("seeded in %s", time.Since(began).Round(time.Second))
	before := len(server.Output())
	server.Serve()
	db, err := database.Connect(at, &clock.Clock{})
	require.NoError(t, err)
	defer db.Close()

	s := &storm{t: t, site: server.URL, answers: map[string]map[int]int{}, slowest: map[string]time.Duration{}, begun: make(chan struct{}), over: make(chan struct{})}
	s.send("subscribe", 1, http.StatusCreated, func() *http.Request {
		return follower.Request(http.MethodPost, api.Prefix+"/subscriptions", bytes.NewReader(encode(t, rig.JSON{"actor": w.ada.Address("stress")})))
	})
	s.prepare(w, scale, photo, progressive)
	var watchers sync.WaitGroup
	var peak int64
	watchers.Go(func() { peak = s.watchMemory(server.Pid()) })
	stopWriting := startSmallWrites(t, server.URL, w.bystander)
	began = time.Now()
	close(s.begun)
	s.requests.Wait()
	left := func() int {
		count, err := database.Count(db.Read(t.Context()).Model(&models.Conversation{}).
			Where("member_id IN (SELECT id FROM members WHERE state = ?)", models.MemberErased))
		require.NoError(t, err)
		return count
	}
	for left() > 0 && s.alive() && time.Since(began) < 20*time.Minute {
		time.Sleep(time.Second)
	}
	waits := stopWriting()
	close(s.over)
	watchers.Wait()

	for _, name := range slices.Sorted(maps.Keys(s.answers)) {
		t.Logf("%-28s %-22s slowest %s", name, strings.TrimPrefix(fmt.Sprint(s.answers[name]), "map"), s.slowest[name].Round(time.Millisecond))
	}
	logHolds(t, server.Output()[before:])
	require.NotEmpty(t, waits)
	slices.Sort(waits)
	t.Logf("%s; peak memory %d MB; %d small writes: median %s, 99%% %s, slowest %s", time.Since(began).Round(time.Second), peak>>20,
		len(waits), waits[len(waits)/2], waits[len(waits)*99/100], waits[len(waits)-1])
	assert.True(t, s.alive(), "the server has gone")
	assert.Zero(t, left(), "the erasure did not finish")
	assert.LessOrEqual(t, peak, int64(memoryCap))
	assert.LessOrEqual(t, waits[len(waits)-1], longestWait)
}

func (s *storm) prepare(w world, scale int, photo, progressive []byte) {
	call := func(by *rig.Client, method, path string, body []byte) func() *http.Request {
		return func() *http.Request { return by.Request(method, api.Prefix+path, bytes.NewReader(body)) }
	}
	post := func(path string, body rig.JSON) func() *http.Request {
		return call(w.writer, http.MethodPost, path, encode(s.t, body))
	}
	report := func(fields rig.JSON) func() *http.Request {
		maps.Copy(fields, rig.JSON{"title": "Long", "system": "ChatGPT", "observation": "It went on."})
		return post("/reports", fields)
	}
	visitor := rig.NewClient(s.t, s.site, "")
	for name, path := range map[string]string{
		"nested comment": "/reports/" + w.commented, "home": "/", "findings": "/findings", "Atom feed": "/findings.atom", "JSON feed": "/findings.json",
		"large finding's page": "/findings/" + w.large, "large finding, whole": api.Prefix + "/findings/" + w.large,
	} {
		s.send(name, 2, http.StatusOK, func() *http.Request { return visitor.Request(http.MethodGet, path, nil) })
	}
	var paste strings.Builder
	for line := prose(1950); paste.Len() < 3_880_000; {
		paste.WriteString("Me: " + line + "\nAI: " + line + "\n")
	}
	s.send("erasure", 1, http.StatusNoContent, call(w.leaver, http.MethodDelete, "/me?confirm=leaver", nil))
	s.send("export", 1, http.StatusOK, call(w.exporter, http.MethodGet, "/me/export", nil))
	s.send("3.9 MB paste", scale, http.StatusCreated, report(rig.JSON{"pasted": paste.String()}))
	s.send("moment of 2,000 turns", scale, http.StatusCreated, post("/moments", rig.JSON{"turns": turns(2000, 1900)}))
	s.send("4 MB draft", 40*scale, http.StatusCreated, post("/drafts", rig.JSON{"title": "", "system": "", "observation": "", "evidence": evidence(20, 199_000)}))
	s.send("empty evidence", scale, http.StatusRequestEntityTooLarge, report(rig.JSON{"evidence": make([]struct{}, 1_300_000)}))
	s.send("one report 200,000 times", scale, http.StatusCreated, post("/descriptions", rig.JSON{
		"title": "Again", "text": "And again.", "reports": slices.Repeat([]string{w.commented}, min(200_000, 4_000_000/(len(w.commented)+3))),
	}))
	s.send("50-megapixel photo", scale, http.StatusCreated, call(w.writer, http.MethodPost, "/media", photo))
	s.send("progressive photo", scale, http.StatusRequestEntityTooLarge, call(w.writer, http.MethodPost, "/media", progressive))
}

func encode(t *testing.T, body any) []byte {
	encoded, err := json.Marshal(body)
	require.NoError(t, err)
	return encoded
}

// tick waits a moment, and reports whether the storm goes on.
func tick(over <-chan struct{}, pause time.Duration) bool {
	select {
	case <-over:
		return false
	case <-time.After(pause):
		return true
	}
}

// watchMemory is the cap: it kills the server once the kernel's record of its peak has passed it.
func (s *storm) watchMemory(pid int) (peak int64) {
	highWater := regexp.MustCompile(`VmHWM:\s+(\d+) kB`)
	for going := true; going && peak <= memoryCap; {
		going = tick(s.over, 20*time.Millisecond)
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		found := highWater.FindSubmatch(status)
		if found == nil {
			s.t.Error("the server has gone, or this is not Linux")
			return peak
		}
		kilobytes, _ := strconv.ParseInt(string(found[1]), 10, 64)
		peak = kilobytes << 10
	}
	if process, err := os.FindProcess(pid); err == nil && peak > memoryCap {
		assert.NoError(s.t, process.Kill())
	}
	return peak
}

// logHolds lists what held the write lock longest. Processor time says more than elapsed time on a busy machine.
func logHolds(t *testing.T, output string) {
	type hold struct{ processor, elapsed, count int }
	holds := map[string]hold{}
	for _, line := range regexp.MustCompile(`held (\d+) (\d+) (\S+)`).FindAllStringSubmatch(output, -1) {
		processor, _ := strconv.Atoi(line[1])
		elapsed, _ := strconv.Atoi(line[2])
		h := holds[line[3]]
		holds[line[3]] = hold{max(h.processor, processor), max(h.elapsed, elapsed), h.count + 1}
	}
	names := slices.SortedFunc(maps.Keys(holds), func(a, b string) int { return cmp.Compare(holds[b].processor, holds[a].processor) })
	for _, name := range names[:min(len(names), 12)] {
		t.Logf("lock held for up to %4d ms of processor time, %5d elapsed, by %s (%d long writes)", holds[name].processor, holds[name].elapsed, name, holds[name].count)
	}
}
