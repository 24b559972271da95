package main

import (
	"os"
	"runtime/debug"
)

// tuneCollector lets a heap as small as ours grow further between collections, but not towards the size of a small machine.
// An operator's own GOGC or GOMEMLIMIT stands.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(300)
		debug.SetMemoryLimit(96 << 20)
	}
}
