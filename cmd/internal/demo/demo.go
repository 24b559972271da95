// Package demo runs sample communities on loopback. Their content is invented, and is made through the real services.
package demo

import (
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

// Run serves the demo until ctx ends, and then deletes its data.
func Run(ctx context.Context, out io.Writer, log *slog.Logger) (err error) {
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
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		cfg := app.Config{
			Storage:    config.Storage{Data: filepath.Join(folder, c.founding.Community)},
			Federation: config.Federation{AllowPrivatePeers: true},
			Site:       models.Site("http://" + listener.Addr().String()), Clock: shared, Log: log,
			Demo: &app.DemoParts{Banner: banner(s, c), Mount: s.mount},
		}
		if c.App, err = app.New(ctx, cfg); err != nil {
			return errors.Join(err, listener.Close())
		}
		practice.Offer(c.Models)
		running.Go(func() error { return errors.Join(c.Run(ctx, listener), c.Close()) })
	}
	if err := s.play(); err != nil {
		return err
	}
	greeting := "The demo is running. Everything in it is invented, and is deleted when you press Ctrl+C.\nOpen the first address for a tour.\n\n"
	for _, c := range s.communities() {
		greeting += fmt.Sprintf("  %-24s %s\n", c.founding.Name, c.Site.URL(controlsPath))
	}
	if _, err := io.WriteString(out, greeting); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}
