// Package rig runs whole instances for tests: a real database, real jobs, and real HTTP on loopback.
package rig

import (
	"context"
	"encoding/json"
	"log/slog"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/app"
	"auditorium/governance/members"
	"auditorium/internal/clock"
	"auditorium/internal/config"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

// Instance is a running instance. It stops when its test ends.
type Instance struct {
	*app.App
	URL string
	// Founder is "ada", the first moderator.
	Founder *Client
	// Stop shuts the instance down gracefully, ahead of the end of the test.
	Stop func()
	// Overhear, if set, is told of each call to the API by someone with an account.
	Overhear func(Call)
	t        testing.TB
}

// Setup is what an Option may change.
type Setup struct {
	app.Config
	Founding members.Founding
}

// Option adjusts an instance before it starts.
type Option func(*Setup)

// Named gives the community a name and a handle.
func Named(name, handle string) Option {
	return func(s *Setup) { s.Founding.Name, s.Founding.Community = name, handle }
}

// WithCharter merges a patch over the default charter.
func WithCharter(patch string) Option {
	return func(s *Setup) { s.Founding.Charter = json.RawMessage(patch) }
}

// Start runs an instance that is already set up.
func Start(t testing.TB, dialect database.Dialect, options ...Option) *Instance {
	t.Helper()
	setup := newSetup(t, dialect, options)
	in := launch(t, setup.Config)
	founder, err := in.Members.Init(t.Context(), setup.Founding)
	require.NoError(t, err)
	in.Founder = in.Client(founder)
	return in
}

// StartEmpty runs an instance that waits for its founder.
func StartEmpty(t testing.TB, dialect database.Dialect, options ...Option) *Instance {
	t.Helper()
	return launch(t, newSetup(t, dialect, options).Config)
}

// Restart stops the instance, if it is running, and starts it again at the same address. Its clients keep working.
func (in *Instance) Restart() {
	in.t.Helper()
	in.Stop()
	again := launch(in.t, in.Config)
	in.App, in.Stop = again.App, again.Stop
}

// Twin is a second process's worth of the same instance: its database, clock and public address, on a port of its own.
func (in *Instance) Twin() *Instance {
	in.t.Helper()
	cfg := in.Config
	cfg.Addr = anyPort
	return launch(in.t, cfg)
}

const anyPort = "127.0.0.1:0"

func newSetup(t testing.TB, dialect database.Dialect, options []Option) Setup {
	t.Helper()
	at := dbtest.Migrated(t, dialect)
	setup := Setup{
		Config: app.Config{
			Storage: config.Storage{Data: at.Folder, Database: at.URL}, Server: config.Server{Addr: anyPort},
			Federation: config.Federation{AllowPrivatePeers: true}, Clock: &clock.Clock{},
			Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
		},
		Founding: members.Founding{Name: "Test Commons", Community: "commons", Newcomer: members.Newcomer{Handle: "ada"}},
	}
	for _, option := range options {
		option(&setup)
	}
	return setup
}

func launch(t testing.TB, cfg app.Config) *Instance {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", cfg.Addr)
	require.NoError(t, err)
	cfg.Addr = listener.Addr().String()
	if cfg.Site == "" {
		cfg.Site = models.Site("http://" + cfg.Addr)
	}
	instance, err := app.New(t.Context(), cfg)
	require.NoError(t, err)
	dbtest.WatchWriters(t, instance.DB)
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	stopped := make(chan error, 1)
	go func() { stopped <- instance.Run(ctx, listener) }()
	stop := sync.OnceFunc(func() {
		httpClient.CloseIdleConnections()
		cancel()
		require.NoError(t, <-stopped)
		require.NoError(t, instance.Close())
	})
	t.Cleanup(stop)
	return &Instance{App: instance, URL: "http://" + cfg.Addr, Stop: stop, t: t}
}

// Advance moves the clock on, and waits for all that then falls due.
func (in *Instance) Advance(d time.Duration) {
	in.t.Helper()
	in.Clock.Advance(d)
	require.NoError(in.t, in.Jobs.Sweep(in.t.Context()))
	in.Settle()
}

// Settle waits until no job is left.
func (in *Instance) Settle() {
	in.t.Helper()
	Eventually(in.t, "the jobs to finish", func() bool {
		pending, err := in.Jobs.Pending(in.t.Context())
		require.NoError(in.t, err)
		return pending == 0
	})
}

// Eventually waits for a condition. Its bound is generous, as it only decides how long a failure takes.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(45 * time.Second); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
