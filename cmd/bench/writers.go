package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
)

const (
	writers = 16
	// roundTrip is how far away a hosted database is.
	roundTrip = 2 * time.Millisecond
)

// writers compares many members saving pastes with one, on the usual instance, with PostgreSQL at a distance.
func (r run) writers(ctx context.Context, _ *process) error {
	if r.Postgres == "" {
		return nil
	}
	address, err := url.Parse(r.usual.Database)
	if err != nil {
		return err
	}
	distant, err := listen(ctx)
	if err != nil {
		return err
	}
	defer distant.Close()
	go delayTo(ctx, distant, address.Host)
	address.Host = distant.Addr().String()
	server := &process{addr: r.usual.addr}
	if err := server.start(ctx, r.program, "serve", "--data", r.usual.Data, "--database", address.String(), "--addr", server.addr, "--rate-limit=false"); err != nil {
		return err
	}
	defer server.stop()

	pastes, err := r.usual.pastes(ctx)
	if err != nil {
		return err
	}
	rate := func(members []request) (float64, error) {
		var group errgroup.Group
		rates := make([]float64, len(members))
		for i, paste := range members {
			group.Go(func() error {
				timed, err := load(ctx, server.addr, 1, repeat([]request{paste}, r.For))
				rates[i] = timed.rate()
				return err
			})
		}
		err, total := group.Wait(), 0.0
		for _, rate := range rates {
			total += rate
		}
		return total, err
	}
	_, warmErr := rate(pastes) // Each connection is opened, and prepares its statements.
	one, oneErr := rate(pastes[:1])
	many, manyErr := rate(pastes)
	if err := errors.Join(warmErr, oneErr, manyErr); err != nil {
		return err
	}
	printRate(fmt.Sprintf("%d members saving pastes, against one, with PostgreSQL %s away", writers, roundTrip), many, one, 8)
	return nil
}

// pastes is a request from each of the writers.
func (in *instance) pastes(ctx context.Context) ([]request, error) {
	return database.Change(ctx, in.DB, func(tx *database.Tx) (requests []request, _ error) {
		for n := range writers {
			member, err := accounts.ByHandle(tx, handleOf(n+1))
			if err != nil {
				return nil, err
			}
			token, err := accounts.Issue(tx, member.ID, models.LoginToken)
			if err != nil {
				return nil, err
			}
			body := strings.NewReader(`{"text": "Me: What should I cook?\nAI: Given your name, a curry.\nMe: Why?\nAI: It is your tradition."}`)
			post, err := http.NewRequestWithContext(ctx, http.MethodPost, in.Site.URL("/api/v1/moments"), body)
			if err != nil {
				return nil, err
			}
			post.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
			requests = append(requests, onWire(post))
		}
		return requests, nil
	})
}

// delayTo passes each connection on, and holds back what the client sends for a round trip.
func delayTo(ctx context.Context, listener net.Listener, address string) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer client.Close()
			server, err := new(net.Dialer).DialContext(ctx, "tcp", address)
			if err != nil {
				return
			}
			defer server.Close()
			go func() { _, _ = io.Copy(client, server) }()
			_, _ = io.Copy(delayed{server}, client)
		}()
	}
}

type delayed struct{ io.Writer }

func (d delayed) Write(p []byte) (int, error) {
	time.Sleep(roundTrip)
	return d.Writer.Write(p)
}
