package communitytest

import (
	"context"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/internal/jobs"
)

// IgnoreJobs accepts and drops the jobs of a kind that a service outside the test would do. The queue refuses a kind that nothing handles.
func IgnoreJobs[A jobs.Args](c *Community) {
	jobs.Handle(c.Jobs, jobs.Records, func(context.Context, A) error { return nil })
}

// Settle waits until no job is left. Its first call starts the queue, with its sweeps, so add them and the handlers before.
func (c *Community) Settle() {
	c.t.Helper()
	if !c.jobsRunning {
		c.jobsRunning = true
		ctx, cancel := context.WithCancel(context.WithoutCancel(c.t.Context()))
		stopped := make(chan error, 1)
		go func() { stopped <- c.Jobs.Run(ctx) }()
		c.t.Cleanup(func() {
			cancel()
			require.NoError(c.t, <-stopped)
		})
	}
	// The bound is generous, as it only decides how long a failure takes.
	for deadline := time.Now().Add(45 * time.Second); Must(c.Jobs.Pending(c.t.Context()))(c.t) > 0; time.Sleep(10 * time.Millisecond) {
		require.True(c.t, time.Now().Before(deadline), "gave up waiting for the jobs to finish")
	}
}
