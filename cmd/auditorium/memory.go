package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The collector's limit stays between these. The upper one leaves room, within 512 MB, for the program's file and SQLite.
const (
	quietLimit = 96 << 20
	busyLimit  = 336 << 20
)

// tuneCollector lets a heap as small as ours grow further between collections, but not towards the size of a small machine.
// An operator's own GOGC or GOMEMLIMIT stands.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(300)
		followHeap(0)
	}
}

// followHeap sets the limit again after each collection. Were it below what heavy work is using, the collector would never rest,
// and would slow every request.
func followHeap(last int64) {
	const step = 16 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	limit := min(max(int64(live[0].Value.Uint64()*3/2/step+2)*step, quietLimit), busyLimit)
	if limit != last {
		debug.SetMemoryLimit(limit)
	}
	runtime.AddCleanup(new(*byte), followHeap, limit)
}
