package rig

import (
	"testing"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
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
