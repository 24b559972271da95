//go:build stress

package database

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// timeHold prints the milliseconds, of processor time and elapsed, for which a long write held the lock.
func timeHold() (end func()) {
	runtime.LockOSThread()
	began, before := time.Now(), threadTime()
	return func() {
		elapsed, used := time.Since(began), threadTime()-before
		runtime.UnlockOSThread()
		if elapsed > turnLength {
			fmt.Fprintln(os.Stderr, "held", used.Milliseconds(), elapsed.Milliseconds(), writer())
		}
	}
}

func threadTime() time.Duration {
	const thisThread = 1 // Linux's RUSAGE_THREAD.
	var usage syscall.Rusage
	_ = syscall.Getrusage(thisThread, &usage) // Elsewhere it reads as none.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// writer is the service's function that asked for the write.
func writer() string {
	stack := make([]uintptr, 16)
	for frames := runtime.CallersFrames(stack[:runtime.Callers(1, stack)]); ; {
		if frame, more := frames.Next(); !more || !strings.HasPrefix(frame.Function, "auditorium/internal/database") {
			return strings.TrimPrefix(frame.Function, "auditorium/")
		}
	}
}
