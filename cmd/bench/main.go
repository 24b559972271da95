// Command bench measures Auditorium against baselines taken in the same run. It talks to loopback only, and stops by itself.
// Run it from the root of the repository, on Linux; docs/performance.md explains the figures.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"time"

	"github.com/alecthomas/kong"
)

// longestRun ends a run that has gone wrong.
const longestRun = time.Hour

type options struct {
	Size     string        `help:"The size to compare with usual." enum:"usual,large,huge" default:"huge"`
	Postgres string        `help:"A PostgreSQL server on which databases may be made, in place of SQLite." placeholder:"URL"`
	For      time.Duration `help:"How long each rate is measured." default:"5s"`
	Only     []string      `help:"The measures to take." enum:"public,pages,inbox,delivery,comments,vote,writers" default:"public,pages,inbox,delivery,comments,vote,writers"`
	Keep     string        `help:"Keep the seeded instances in this folder, and use them again." placeholder:"DIR"`
	Profiles string        `help:"Save the server's CPU profile of each rate here." placeholder:"DIR"`
}

// run is what every measure needs.
type run struct {
	options
	program string
	// usual is the baseline for growth. subject is the instance of the chosen size.
	usual, subject *instance
}

func main() {
	var line struct {
		Measure  options         `cmd:"" default:"withargs" help:"Take the measures."`
		Baseline baselineCommand `cmd:"" hidden:""`
	}
	command := kong.Parse(&line, kong.Name("bench"))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, longestRun)
	defer cancel()
	command.BindTo(ctx, (*context.Context)(nil))
	command.FatalIfErrorf(command.Run())
}

func (o options) Run(ctx context.Context) (err error) {
	scratch, err := os.MkdirTemp("", "auditorium-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	r := run{options: o, program: filepath.Join(scratch, "auditorium")}
	progress("building the program")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", r.program, "./cmd/auditorium").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	if r.usual, err = r.prepare(ctx, scratch, "baseline", sizes["usual"]); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.usual.release()) }()
	if r.subject, err = r.prepare(ctx, scratch, o.Size, sizes[o.Size]); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.subject.release()) }()
	return r.measure(ctx)
}

func (r run) measure(ctx context.Context) error {
	server, err := r.serve(ctx, r.subject)
	if err != nil {
		return err
	}
	defer server.stop()
	idle, idleErr := server.memory("VmRSS")
	own, ownErr := server.memory("RssAnon")
	if err := errors.Join(idleErr, ownErr); err != nil {
		return err
	}
	printHeading()
	for _, measure := range []struct {
		name string
		take func(context.Context, *process) error
	}{
		{"public", r.publicRates}, {"pages", r.memberRates}, {"pages", r.growth},
		{"inbox", r.inbox}, {"delivery", r.delivery}, {"comments", r.comments}, {"vote", r.closing}, {"writers", r.writers},
	} {
		if slices.Contains(r.Only, measure.name) {
			if err := measure.take(ctx, server); err != nil {
				return fmt.Errorf("%s: %w\n%s", measure.name, err, server.log.String())
			}
		}
	}
	peak, err := server.memory("VmHWM")
	printLimit(fmt.Sprintf("Memory, idle, without the pages of the program's file (%.0f MB with them)", idle), own, 30)
	printLimit("Memory, at its peak under all of the above", peak, 200)
	return err
}

func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
