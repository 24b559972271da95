package rig

import (
	"testing"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/workbench"
)

// WithBackends connects model back ends, such as those of package backendtest.
func WithBackends(t testing.TB, settings ...backends.Settings) Option {
	t.Helper()
	path := backendtest.SettingsFile(t, settings...)
	return func(s *Setup) { s.BackendsFile = path }
}

// Upload stores an image file and returns its id.
func (c *Client) Upload(file []byte) string {
	c.t.Helper()
	return c.Create("/media", file)
}

// FinishedRun waits until nothing of a run is still to come.
func (c *Client) FinishedRun(id string) (run workbench.Run) {
	c.t.Helper()
	Eventually(c.t, "a run to finish", func() bool {
		run = As[workbench.Run](c.Get("/runs/" + id))
		return run.Pending == 0
	})
	return run
}
