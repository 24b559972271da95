package rig

import (
	"bytes"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/internal/database"
)

// FreeAddress is a loopback address on which nothing listens, for a server that must come back on the same one.
func FreeAddress(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", anyPort)
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// Process is an instance run as its operator would run it, so that it can be killed.
type Process struct {
	Addr, URL string
	// Env is added to the environment of every command.
	Env []string

	t       testing.TB
	binary  string
	at      database.Location
	serving *exec.Cmd
	output  lockedBuffer
}

// NewProcess prepares to run Binary on the given storage. It is killed when the test ends.
func NewProcess(t testing.TB, at database.Location) *Process {
	t.Helper()
	p := &Process{t: t, binary: Binary(t), at: at, Addr: FreeAddress(t)}
	p.URL = "http://" + p.Addr
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			t.Logf("output of %s:\n%s", p.URL, p.Output())
		}
	})
	return p
}

func (p *Process) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(p.t.Context(), p.binary, args...)
	command.Dir = os.TempDir() // Outside the checkout: the binary must need nothing from it.
	command.Env = append([]string{"AUDITORIUM_DATA=" + p.at.Folder, "AUDITORIUM_DATABASE=" + p.at.URL}, p.Env...)
	return command
}

// Try runs a command to its end.
func (p *Process) Try(args ...string) (stdout, stderr string, err error) {
	var out, problems strings.Builder
	command := p.command(args...)
	command.Stdout, command.Stderr = &out, &problems
	err = command.Run()
	return strings.TrimSpace(out.String()), strings.TrimSpace(problems.String()), err
}

// Run runs a command that must succeed, and returns its result.
func (p *Process) Run(args ...string) string {
	p.t.Helper()
	stdout, stderr, err := p.Try(args...)
	require.NoError(p.t, err, "%v: %s\n%s", args, stdout, stderr)
	return stdout
}

// Found sets the community up with "ada" and the other members, and returns a client for each.
func (p *Process) Found(name string, others ...string) []*Client {
	p.t.Helper()
	people := []*Client{NewClient(p.t, p.URL, p.Run("init", "--name", name, "--handle", strings.ToLower(name), "--founder", "ada"))}
	if len(others) == 0 {
		return people
	}
	for line := range strings.Lines(p.Run(append([]string{"member", "add"}, others...)...)) {
		people = append(people, NewClient(p.t, p.URL, strings.Fields(line)[1]))
	}
	return people
}

// Serve starts the server, and waits until it is ready.
func (p *Process) Serve(flags ...string) {
	p.t.Helper()
	p.serving = p.command(append([]string{"serve", "--addr", p.Addr, "--url", p.URL, "--allow-private-peers", "--rate-limit=false"}, flags...)...)
	p.serving.Stdout, p.serving.Stderr = &p.output, &p.output
	require.NoError(p.t, p.serving.Start())
	Eventually(p.t, p.Addr+" to be ready", func() bool {
		response, err := NewClient(p.t, "http://"+p.Addr, "").Try(http.MethodGet, "/healthz", nil)
		return err == nil && response.Status == http.StatusOK
	})
}

// Pid is the running server's.
func (p *Process) Pid() int { return p.serving.Process.Pid }

// Kill ends the server with SIGKILL.
func (p *Process) Kill() { _ = p.end(syscall.SIGKILL) }

// Stop asks the server to stop, and expects it to do so cleanly.
func (p *Process) Stop() {
	p.t.Helper()
	require.NoError(p.t, p.end(syscall.SIGTERM))
}

func (p *Process) end(signal os.Signal) error {
	if p.serving == nil {
		return nil
	}
	defer func() { p.serving = nil }()
	_ = p.serving.Process.Signal(signal) // If it has already gone, Wait says how.
	return p.serving.Wait()
}

// Output is all that the server has printed, in all its lives.
func (p *Process) Output() string {
	p.output.Lock()
	defer p.output.Unlock()
	return p.output.text.String()
}

type lockedBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(p)
}
