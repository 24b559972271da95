package operating

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/mail/mailtest"
)

type fault string

const (
	noFault      fault = ""
	rewritesHost fault = "Have the proxy pass the Host header"
	hidesClients fault = "A proxy hides clients' addresses"
	runsFast     fault = "clock is 10 minutes away"
)

func TestDoctorNamesEachFault(t *testing.T) {
	t.Parallel()
	at := dbtest.Location(t, database.SQLite)
	home := rig.NewProcess(t, at)
	var current atomic.Value
	current.Store(noFault)
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "http", Host: home.Addr})
			if current.Load() != rewritesHost {
				r.Out.Host = r.In.Host
			}
			if current.Load() != hidesClients {
				r.SetXForwarded()
			}
		},
		ModifyResponse: func(response *http.Response) error {
			if current.Load() == runsFast {
				response.Header.Set("Date", time.Now().Add(10*time.Minute).UTC().Format(http.TimeFormat))
			}
			return nil
		},
	})
	t.Cleanup(proxy.Close)
	home.URL = proxy.URL
	ada := home.Found("Home")[0]
	metrics := rig.FreeAddress(t)
	home.Serve("--trusted-proxy", "127.0.0.1/32", "--metrics-addr", metrics)
	finds := func(cause string, flags ...string) {
		t.Helper()
		report, _, err := home.Try(append([]string{"doctor"}, flags...)...)
		require.Error(t, err, report)
		assert.Regexp(t, "failed .*"+cause, report)
	}

	assert.Contains(t, home.Run("doctor"), "No backup has been made")
	home.Run("backup", filepath.Join(t.TempDir(), "backup.zip"))
	assert.NotContains(t, home.Run("doctor"), "warning")
	ada.Get("/status").Expect(http.StatusOK, "The last backup is less than an hour old", "A trusted proxy")
	rig.NewClient(t, "http://"+metrics, "").Page("/metrics").Expect(http.StatusOK, `route="/api/v1/status"`, "auditorium_jobs_pending")
	rig.NewClient(t, home.URL, "").Page("/metrics").Expect(http.StatusNotFound)

	for _, planted := range []fault{rewritesHost, hidesClients, runsFast} {
		current.Store(planted)
		finds(string(planted))
	}
	current.Store(noFault)

	// A listener of the test's own that hangs up on every caller.
	broken := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	t.Cleanup(broken.Close)
	finds("Image storage", "--s3", "http://key:secret@"+broken.Listener.Addr().String()+"/media")
	refusing := mailtest.Start(t) // It offers no way to sign in.
	finds("Mail", "--smtp", "smtp://user:password@"+refusing.Address, "--mail-from", "commons@example.org")
	home.Run("backend", "add", "ollama", "--model", "any", "--endpoint", broken.URL+"/v1")
	finds("Back end")
	require.NoError(t, os.Remove(filepath.Join(at.Folder, "backends.toml")))
	home.Stop()
	finds("does not lead to this instance")
}
