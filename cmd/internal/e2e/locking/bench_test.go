package locking

import (
	"fmt"
	"net/http"
	"runtime"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func conversation(n int) rig.JSON {
	turn := strings.Repeat("An invented sentence about what was said. ", 10)
	return rig.JSON{"text": fmt.Sprint("Me: Number ", n, "\n", strings.Repeat("AI: "+turn+"\nMe: "+turn+"\n", 10))}
}

// BenchmarkPages asks in turns for the same pages of two members with the same history, one locked, and reports the ratio of the medians.
func BenchmarkPages(b *testing.B) {
	in := rig.Start(b, database.SQLite)
	people, pages := []*rig.Client{in.Member("open"), in.Joiner("locked")}, make([]map[string]string, 2)
	for i, member := range people {
		var chat string
		for n := range 50 {
			chat = member.Create("/moments", conversation(n))
			member.Put("/conversations/"+chat+"/help", rig.JSON{"avoid": fmt.Sprint("guessing ", n)}).Expect(http.StatusOK)
		}
		report := member.Report(rig.JSON{"audience": "private", "shareable": false})
		pages[i] = map[string]string{
			"home": "/", "list": "/conversations", "conversation": "/conversations/" + chat,
			"guidance": "/me/guidance", "timeline": "/me/timeline", "report": "/reports/" + report,
		}
	}
	for _, name := range []string{"home", "list", "conversation", "guidance", "timeline", "report"} {
		b.Run(name, func(b *testing.B) {
			var took [2][]time.Duration
			for b.Loop() {
				for i, member := range people {
					began := time.Now()
					member.Page(pages[i][name]).Expect(http.StatusOK)
					took[i] = append(took[i], time.Since(began))
				}
			}
			median := func(all []time.Duration) float64 { return float64(slices.Sorted(slices.Values(all))[len(all)/2]) }
			b.ReportMetric(median(took[1])/median(took[0]), "locked/open")
		})
	}
}

// BenchmarkSearch looks through 5,000 locked conversations of 8 kB for the oldest, and reports the most that the heap grew.
func BenchmarkSearch(b *testing.B) {
	member := rig.Start(b, database.SQLite).Joiner("locked")
	member.Create("/moments", rig.JSON{"text": marker})
	for n := range 4999 {
		member.Create("/moments", conversation(n))
	}
	heap := func() uint64 {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	runtime.GC()
	before, stop, peak := heap(), make(chan struct{}), make(chan uint64)
	go func() {
		for most := before; ; most = max(most, heap()) {
			select {
			case <-stop:
				peak <- most
				return
			case <-time.After(time.Millisecond):
			}
		}
	}()
	for b.Loop() {
		member.Get("/conversations?q="+marker).Expect(http.StatusOK, marker)
	}
	close(stop)
	b.ReportMetric(float64(<-peak-before)/1e6, "heap-MB")
}
