package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"auditorium/audit/catalog"
)

// process is a server that the bench started.
type process struct {
	addr, metricsAddr string
	command           *exec.Cmd
	log               bytes.Buffer
}

// serve runs the real program on an instance, and waits until it has done the jobs that seeding left.
func (r run) serve(ctx context.Context, in *instance) (*process, error) {
	metricsAddr, err := freeAddress(ctx)
	if err != nil {
		return nil, err
	}
	p := &process{addr: in.addr, metricsAddr: metricsAddr}
	start := func() error {
		return p.start(ctx, r.program, "serve", "--data", in.Data, "--database", in.Database, "--addr", in.addr,
			"--metrics-addr", metricsAddr, "--allow-private-peers", "--rate-limit=false")
	}
	if err := start(); err != nil {
		return nil, err
	}
	err = in.settle(ctx)
	if p.stop(); err != nil {
		return nil, err
	}
	return p, start() // Afresh, so that its memory is not that of the backlog.
}

func (in *instance) settle(ctx context.Context) error {
	return await(ctx, "the jobs to finish", func() bool {
		pending, err := in.Jobs.Pending(ctx)
		return err == nil && pending == 0
	})
}

func (p *process) start(ctx context.Context, program string, args ...string) error {
	p.command = exec.CommandContext(ctx, program, args...)
	p.command.Stderr = &p.log
	if err := p.command.Start(); err != nil {
		return err
	}
	err := await(ctx, "a server to start", func() bool {
		_, err := fetch(ctx, p.addr, get(p.addr, "/healthz"))
		return err == nil
	})
	if err != nil {
		p.stop()
		return fmt.Errorf("%w: %s", err, p.log.String())
	}
	return awaitQuiet(ctx)
}

// awaitQuiet lets a server's first sweeps end, in its own process and in the database's.
func awaitQuiet(ctx context.Context) error {
	const quietTicks = 20 // hundredths of a processor
	busy := func() float64 {
		stat, _ := os.ReadFile("/proc/stat")
		return number(stat, `^cpu +(\d+)`) + number(stat, `^cpu +\d+ \d+ (\d+)`)
	}
	for range 60 {
		before := busy()
		if time.Sleep(time.Second); busy()-before < quietTicks || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	progress("the machine is busy with something else, which will show in the figures")
	return nil
}

func (p *process) stop() {
	_ = p.command.Process.Signal(os.Interrupt)
	_ = p.command.Wait() // How a server ends is not being measured.
}

// memory is a line of the kernel's account of the process, in megabytes.
func (p *process) memory(field string) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.command.Process.Pid))
	if err != nil {
		return 0, fmt.Errorf("memory can be measured only on Linux: %w", err)
	}
	return number(status, field+`:\s+(\d+) kB`) * 1024 / 1e6, nil
}

// queries is how many the server has made for all requests so far.
func (p *process) queries(ctx context.Context) (total float64, err error) {
	metrics, err := fetch(ctx, p.metricsAddr, get(p.metricsAddr, "/metrics"))
	for line := range bytes.Lines(metrics) {
		total += number(line, `^auditorium_request_queries_total\S+ (\S+)`)
	}
	return total, err
}

func number(text []byte, pattern string) (value float64) {
	if match := regexp.MustCompile(pattern).FindSubmatch(text); match != nil {
		value, _ = strconv.ParseFloat(string(match[1]), 64)
	}
	return value
}

// profile records the server's use of the processor, if that was asked for, until the returned function is called.
func (r run) profile(ctx context.Context, p *process, name string) (wait func()) {
	if r.Profiles == "" {
		return func() {}
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		seconds := strconv.Itoa(max(1, int(r.For.Seconds())))
		samples, err := fetch(ctx, p.metricsAddr, get(p.metricsAddr, "/debug/pprof/profile?seconds="+seconds))
		if err == nil {
			err = os.WriteFile(filepath.Join(r.Profiles, catalog.Slug(name)+".pprof"), samples, 0o600)
		}
		if err != nil {
			progress("no profile of %s: %v", name, err)
		}
	}()
	return func() { <-done }
}

// call uses the API as the moderator, and returns the id in the answer.
func (in *instance) call(ctx context.Context, method, path, body string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, method, in.Site.URL("/api/v1"+path), strings.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + in.moderator}, "Content-Type": {"application/json"}}
	answer, err := fetch(ctx, in.addr, onWire(request))
	_, after, _ := strings.Cut(string(answer), `"id":"`)
	id, _, _ := strings.Cut(after, `"`)
	return id, err
}

func await(ctx context.Context, what string, holds func() bool) error {
	for deadline := time.Now().Add(5 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return fmt.Errorf("gave up waiting for %s", what)
		}
	}
	return nil
}
