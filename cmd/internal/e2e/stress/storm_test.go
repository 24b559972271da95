//go:build stress

package stress

import (
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
)

type storm struct {
	t           *testing.T
	site        string
	requests    sync.WaitGroup
	begun, over chan struct{}

	sync.Mutex
	// answers counts the statuses of each kind of request. Zero stands for a broken connection.
	answers map[string]map[int]int
	slowest map[string]time.Duration
}

// send makes so many requests at once, when the storm begins. Each may be told to come back, and the first of them does so until it gets the
// wanted answer.
func (s *storm) send(name string, count, want int, request func() *http.Request) {
	for n := range count {
		s.requests.Go(func() {
			<-s.begun
			status := s.try(name, request())
			for tries := 0; n == 0 && status == http.StatusServiceUnavailable && tries < 100; tries++ {
				time.Sleep(5 * time.Second)
				status = s.try(name, request())
			}
			if comeBack := n > 0 && status == http.StatusServiceUnavailable; !comeBack && status != want {
				s.t.Errorf("%s: answered %d, not %d", name, status, want)
			}
		})
	}
}

// distant keeps little of a body in the kernel, as the buffers of real senders are on their own machines.
var distant = &http.Client{Transport: &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return conn, conn.(*net.TCPConn).SetWriteBuffer(128 << 10)
}}}

func (s *storm) try(name string, request *http.Request) (status int) {
	began := time.Now()
	request.Header.Set("Content-Type", "application/json")
	if response, err := distant.Do(request); err == nil {
		defer response.Body.Close()
		if _, err := io.Copy(io.Discard, response.Body); err == nil {
			status = response.StatusCode
		}
		assert.True(s.t, status != http.StatusServiceUnavailable || response.Header.Get("Retry-After") != "", "%s: no Retry-After", name)
	}
	s.Lock()
	defer s.Unlock()
	if s.answers[name] == nil {
		s.answers[name] = map[int]int{}
	}
	s.answers[name][status]++
	s.slowest[name] = max(s.slowest[name], time.Since(began))
	return status
}

func (s *storm) alive() bool {
	response, err := rig.NewClient(s.t, s.site, "").Try(http.MethodGet, "/healthz", nil)
	return err == nil && response.Status == http.StatusOK
}
