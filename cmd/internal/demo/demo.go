// Package demo runs sample communities on loopback. Their content is invented, and is made through the real services.
package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"auditorium/cmd/internal/app"
	"auditorium/cmd/internal/demo/practice"
	"auditorium/internal/clock"
	"auditorium/internal/config"
	"auditorium/models"
)

const anyPort = "127.0.0.1:0"

// Options says where the demo listens and speaks.
type Options struct {
	// Addr is the first community's.
	Addr string
	// Out gets the addresses once the demo is ready, and Progress a line for each step until then.
	Out, Progress io.Writer
	Log           *slog.Logger
}

// Run serves the demo until ctx ends, and then deletes its data.
func Run(ctx context.Context, o Options) (err error) {
	addr, err := onLoopback(o.Addr)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "auditorium-demo-")
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	running, ctx := errgroup.WithContext(ctx)
	defer func() {
		stop()
		err = errors.Join(err, running.Wait(), os.RemoveAll(folder))
	}()

	s := newStage(ctx)
	shared := &clock.Clock{}
	shared.Advance(-prologue)
	for _, c := range s.communities() {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
		if err != nil {
			return err
		}
		addr = anyPort
		fmt.Fprintf(o.Progress, "Starting %s…\n", c.founding.Name)
		cfg := app.Config{
			Storage:    config.Storage{Data: filepath.Join(folder, c.founding.Community)},
			Federation: config.Federation{AllowPrivatePeers: true},
			Site:       models.Site("http://" + listener.Addr().String()), Clock: shared, Log: o.Log,
			Demo: &app.DemoParts{Banner: banner(s, c), Mount: s.mount},
		}
		if c.App, err = app.New(ctx, cfg); err != nil {
			return errors.Join(err, listener.Close())
		}
		practice.Offer(c.Models)
		running.Go(func() error { return errors.Join(c.Run(ctx, listener), c.Close()) })
	}
	if err := s.play(o.Progress); err != nil {
		return err
	}
	greeting := "The demo is running. Everything in it is invented, and is deleted when you press Ctrl+C.\nOpen the first address for a tour.\n\n"
	for _, c := range s.communities() {
		greeting += fmt.Sprintf("  %-24s %s\n", c.founding.Name, c.Site.URL(controlsPath))
	}
	if _, err := io.WriteString(o.Out, greeting); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

func onLoopback(addr string) (string, error) {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return "", fmt.Errorf("--addr takes a host and a port, such as 127.0.0.1:8080: %w", err)
	}
	if host = cmp.Or(host, "127.0.0.1"); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return "", fmt.Errorf("the demo lets anyone sign in, so it listens on loopback only: try --addr 127.0.0.1:%s", port)
	}
	return net.JoinHostPort(host, port), nil
}
