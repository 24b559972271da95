//go:build unix

package federating

import (
	"io"
	"net/http"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

// processorTime is the whole process's, and so includes the other servers'. Unlike the clock, it holds on a busy machine.
func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkDelivery sends a finding to 500 servers, and reports what one signed post costs, in signatures.
func BenchmarkDelivery(b *testing.B) {
	const servers, postsEach = 500, 2
	in := rig.Start(b, database.SQLite)
	var arrivals sync.WaitGroup
	var follower *fediverse.Account
	arrivals.Add(servers)
	for range servers {
		follower = fediverse.Start(b).Account("follower")
		follower.Handle("/inbox", func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			arrivals.Done()
		})
		follower.Follow(in)
	}
	in.Settle()
	start := processorTime(b)
	for b.Loop() {
		arrivals.Add(servers * postsEach)
		rig.Publish(in.Founder.Describe(rig.JSON{}), in.Founder)
		arrivals.Wait()
		in.Settle()
	}
	post := (processorTime(b) - start) / time.Duration(b.N*servers*postsEach)
	start = processorTime(b)
	for range servers {
		follower.Request(in, []byte("{}"), time.Now())
	}
	b.ReportMetric(float64(post.Microseconds()), "cpu-µs/post")
	b.ReportMetric(float64(post)/float64((processorTime(b)-start)/servers), "signatures/post")
}

// BenchmarkInboxReply takes signed replies from one account.
func BenchmarkInboxReply(b *testing.B) {
	in := rig.Start(b, database.SQLite)
	post, stranger := publish(in, rig.JSON{}).post, fediverse.Start(b).Account("stranger")
	requests := make([]*http.Request, b.N)
	for i := range requests {
		requests[i] = stranger.Request(in, stranger.Activity("Create", stranger.Reply(post, "<p>We saw this too.</p>")), time.Now())
	}
	b.ResetTimer()
	start := processorTime(b)
	for _, request := range requests {
		in.Visitor().Do(request).Expect(http.StatusAccepted)
	}
	b.ReportMetric(float64((processorTime(b)-start).Microseconds())/float64(b.N), "cpu-µs/op")
}
