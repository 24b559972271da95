package app

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/sync/errgroup"

	"auditorium/internal/edge"
	"auditorium/internal/i18n"
	"auditorium/internal/outbound"
)

const (
	shutdownGrace = 5 * time.Second
	patience      = time.Minute
)

// Run serves requests and does jobs until ctx ends. It then lets those in hand finish, for a few seconds.
func (a *App) Run(ctx context.Context, listener net.Listener) error {
	languages, skipped, err := i18n.Open(os.DirFS(a.Data))
	if err != nil {
		return fmt.Errorf("read the languages in %s: %w", a.Data, err)
	}
	for _, reason := range skipped {
		a.Log.WarnContext(ctx, "a translated message is not used", "reason", reason)
	}
	ctx = i18n.WithCatalogue(ctx, languages)
	handler, err := a.Handler()
	if err != nil {
		return err
	}
	if a.AutoHTTPS {
		if listener, err = a.withCertificates(listener); err != nil {
			return err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	if a.MetricsAddr != "" {
		scrapes, err := new(net.ListenConfig).Listen(ctx, "tcp", a.MetricsAddr)
		if err != nil {
			return fmt.Errorf("%w; choose another --metrics-addr", err)
		}
		group.Go(func() error { return serve(ctx, scrapes, a.metrics.Handler()) })
	}
	group.Go(func() error { return a.Jobs.Run(a.Memory.ForJobs(ctx)) })
	group.Go(func() error { return serve(ctx, listener, a.Memory.Admit(handler)) })
	if err := group.Wait(); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: edge.DropStalled(handler, patience), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		BaseContext: func(net.Listener) context.Context { return context.WithoutCancel(ctx) },
		ErrorLog:    slog.NewLogLogger(slog.DiscardHandler, slog.LevelError), // Its lines name clients' addresses.
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

// withCertificates answers TLS with certificates that it gets and renews by itself, proving the name on the same port.
func (a *App) withCertificates(listener net.Listener) (net.Listener, error) {
	site, err := url.Parse(string(a.Site))
	if err != nil || site.Scheme != "https" {
		return nil, errors.New("--auto-https needs --url https://YOUR.DOMAIN")
	}
	manager := autocert.Manager{
		Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(site.Hostname()),
		Cache:  autocert.DirCache(filepath.Join(a.Data, "certificates")),
		Client: &acme.Client{DirectoryURL: autocert.DefaultACMEDirectory, HTTPClient: outbound.Backends(outbound.Options{})},
	}
	return tls.NewListener(listener, manager.TLSConfig()), nil
}
