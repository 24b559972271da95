package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"

	"github.com/jackc/pgx/v5"

	"auditorium/cmd/internal/app"
	"auditorium/internal/accounts"
	"auditorium/internal/config"
	"auditorium/internal/database"
	"auditorium/models"
)

// instance is a seeded community. Its services are open here, to set scenes; what is measured over HTTP is another process.
type instance struct {
	*app.App
	addr string
	// moderator is an API token. member is a browser's login.
	moderator, member string
	// drop removes a PostgreSQL database that is not to be kept.
	drop func() error
}

func (r run) prepare(ctx context.Context, scratch, name string, of size) (*instance, error) {
	in := &instance{drop: func() error { return nil }}
	storage := config.Storage{Data: filepath.Join(cmp.Or(r.Keep, scratch), name)}
	var err error
	if r.Postgres != "" {
		if storage.Database, err = r.createDatabase(ctx, in, "auditorium_bench_"+name); err != nil {
			return nil, err
		}
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	if in.App, err = app.New(ctx, app.Config{Storage: storage, Log: log}); err != nil {
		return nil, err
	}
	row, err := database.Instance(in.DB.Read(ctx))
	if err == nil && row.SetUpAt == nil {
		return in.found(ctx, of)
	}
	in.addr = string(in.Site)[len("http://"):]
	return in, cmp.Or(err, in.signIn(ctx))
}

// found opens the instance again at an address of its own, which it keeps, and fills it.
func (in *instance) found(ctx context.Context, of size) (_ *instance, err error) {
	if in.addr, err = freeAddress(ctx); err != nil {
		return nil, err
	}
	cfg := in.Config
	cfg.Site = models.Site("http://" + in.addr)
	if err := in.Close(); err != nil {
		return nil, err
	}
	if in.App, err = app.New(ctx, cfg); err != nil {
		return nil, err
	}
	if err := seed(ctx, in.App, of); err != nil {
		return nil, err
	}
	return in, in.signIn(ctx)
}

func (in *instance) signIn(ctx context.Context) error {
	return in.DB.Write(ctx, func(tx *database.Tx) error {
		issue := func(handle string, kind models.LoginKind) (string, error) {
			member, err := accounts.ByHandle(tx, handle)
			if err != nil {
				return "", err
			}
			return accounts.Issue(tx, member.ID, kind)
		}
		var moderatorErr, memberErr error
		in.moderator, moderatorErr = issue(founder, models.LoginToken)
		in.member, memberErr = issue(handleOf(1), models.LoginBrowser)
		return errors.Join(moderatorErr, memberErr)
	})
}

// cookie is the header of the member's browser.
func (in *instance) cookie() string {
	_, port, _ := net.SplitHostPort(in.addr)
	return "Cookie: auditorium" + port + "_login=" + in.member
}

func (in *instance) release() error { return errors.Join(in.Close(), in.drop()) }

func (r run) createDatabase(ctx context.Context, in *instance, name string) (string, error) {
	administer := func(statement string) error {
		ctx := context.WithoutCancel(ctx)
		conn, err := pgx.Connect(ctx, r.Postgres)
		if err != nil {
			return err
		}
		_, err = conn.Exec(ctx, statement)
		return errors.Join(err, conn.Close(ctx))
	}
	address, err := url.Parse(r.Postgres)
	if err != nil {
		return "", err
	}
	if r.Keep == "" {
		name += "_" + strconv.Itoa(os.Getpid())
		in.drop = func() error { return administer("DROP DATABASE " + name + " WITH (FORCE)") }
	}
	address.Path = "/" + name
	if kept, err := pgx.Connect(ctx, address.String()); err == nil {
		return address.String(), kept.Close(ctx)
	}
	return address.String(), administer("CREATE DATABASE " + name)
}

func listen(ctx context.Context) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
}

func freeAddress(ctx context.Context) (string, error) {
	listener, err := listen(ctx)
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}
