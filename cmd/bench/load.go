package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// clients is how many connections ask at once when a rate is measured.
const clients = 32

// request is ready for the wire. The load shares the server's processors, so it must cost as little as it can.
type request []byte

func get(addr, path string, headers ...string) request {
	lines := slices.Concat([]string{"GET " + path + " HTTP/1.1", "Host: " + addr}, headers, []string{"", ""})
	return request(strings.Join(lines, "\r\n"))
}

func onWire(r *http.Request) request {
	var wire bytes.Buffer
	_ = r.Write(&wire) // A buffer takes every write.
	return wire.Bytes()
}

type connection struct {
	net.Conn
	answers *bufio.Reader
}

func connect(ctx context.Context, addr string) (connection, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	return connection{conn, bufio.NewReaderSize(conn, 64<<10)}, err
}

// ask fails on any answer but a success, so that a quick refusal is never counted as speed.
func (c connection) ask(r request, body io.Writer) error {
	if err := c.SetDeadline(time.Now().Add(2 * time.Minute)); err != nil {
		return err
	}
	if _, err := c.Write(r); err != nil {
		return err
	}
	response, err := http.ReadResponse(c.answers, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		line, _, _ := bytes.Cut(r, []byte("\r"))
		reason, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s: %s: %.300s", line, response.Status, reason)
	}
	_, err = io.Copy(body, response.Body)
	return err
}

func fetch(ctx context.Context, addr string, r request) ([]byte, error) {
	conn, err := connect(ctx, addr)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	var body bytes.Buffer
	err = conn.ask(r, &body)
	return body.Bytes(), err
}

// timings are how long each request of a load took, and the whole.
type timings struct {
	each  []time.Duration
	whole time.Duration
}

func (t timings) rate() float64 { return float64(len(t.each)) / t.whole.Seconds() }

func (t timings) p95() time.Duration { return slices.Sorted(slices.Values(t.each))[len(t.each)*95/100] }

// source gives the nth request of a load, or nil at its end.
type source func(n int) request

// repeat goes round the requests for a time.
func repeat(requests []request, length time.Duration) source {
	end := time.Now().Add(length)
	return func(n int) request {
		if n > 0 && time.Now().After(end) {
			return nil
		}
		return requests[n%len(requests)]
	}
}

func once(requests []request) source {
	return func(n int) request {
		if n >= len(requests) {
			return nil
		}
		return requests[n]
	}
}

func load(ctx context.Context, addr string, connections int, next source) (timings, error) {
	var (
		all     timings
		merging sync.Mutex
		sent    atomic.Int64
	)
	group, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for range connections {
		group.Go(func() error {
			conn, err := connect(ctx, addr)
			if err != nil {
				return err
			}
			defer conn.Close()
			var each []time.Duration
			for r := next(int(sent.Add(1) - 1)); r != nil; r = next(int(sent.Add(1) - 1)) {
				asked := time.Now()
				if err := conn.ask(r, io.Discard); err != nil {
					return err
				}
				each = append(each, time.Since(asked))
			}
			merging.Lock()
			defer merging.Unlock()
			all.each = append(all.each, each...)
			return ctx.Err()
		})
	}
	err := group.Wait()
	all.whole = time.Since(began)
	return all, err
}
