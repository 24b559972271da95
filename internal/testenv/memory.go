package testenv

import (
	"runtime"
	"testing"
)

// fixedCost is what any work may allocate, for buffers and for tables that are built on first use.
const fixedCost = 4 << 20

// InProportion fails the test if work allocates more than perByte bytes for each byte of its input.
func InProportion(t testing.TB, inputBytes, perByte int, work func()) {
	t.Helper()
	AllocatesUnder(t, fixedCost+inputBytes*perByte, work)
}

// AllocatesUnder fails the test if work allocates more bytes than that in all. It counts the whole process, so the test must not be parallel.
func AllocatesUnder(t testing.TB, most int, work func()) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > uint64(max(most, 0)) {
		t.Fatalf("allocated %d bytes, and may allocate %d", used, most)
	}
}
