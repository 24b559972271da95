// Package released holds today's program to what each release stored, answered and sent. Additions pass; a loss fails.
//
// Each folder in testdata was recorded from one release, and is never edited. Its content, tokens and keys are invented.
// docs/releases.md says how to record the next one, and how to allow a corrected result.
package released

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/cmd/internal/app"
	"auditorium/internal/backup"
	"auditorium/internal/clock"
	"auditorium/internal/config"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

// The files of a release's folder.
const (
	manifestFile   = "release.json"
	dataFile       = "data.zip" // The data folder: the SQLite database and the images.
	backupFile     = "backup.zip"
	answersFile    = "answers.json.gz"
	openAPIFile    = "openapi.json.gz"
	routesFile     = "routes.txt"
	commandsFile   = "commands.txt"
	migrationsFile = "migrations.txt"
	sentFile       = "sent.txt"
)

// release is what it takes to open a recorded community and to ask as its people.
type release struct {
	Site    models.Site
	TakenAt time.Time
	People  map[string]credentials
	folder  string
}

type credentials struct{ Token, CookieName, Cookie string }

func (r release) read(t testing.TB, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(r.folder, name))
	require.NoError(t, err)
	if strings.HasSuffix(name, ".gz") {
		unzipped, err := gzip.NewReader(bytes.NewReader(content))
		require.NoError(t, err)
		content, err = io.ReadAll(unzipped)
		require.NoError(t, err)
	}
	return content
}

func parse[T any](t testing.TB, content []byte) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal(content, &value))
	return value
}

// instance is a recorded community, served by today's code. It runs no jobs, so that it stays as it was recorded.
type instance struct {
	*app.App
	url    string
	people map[string]credentials
}

// upgrade opens a copy of the release's data folder, with the clock so long after the recording.
func (r release) upgrade(t testing.TB, after time.Duration) instance {
	t.Helper()
	cfg := r.config(t, database.SQLite, after)
	content := r.read(t, dataFile)
	folder, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(cfg.Data, folder))
	return r.serve(t, cfg)
}

// restore fills an empty database from the release's backup.
func (r release) restore(t testing.TB, dialect database.Dialect, after time.Duration) instance {
	t.Helper()
	cfg := r.config(t, dialect, after)
	content := r.read(t, backupFile)
	archive, err := backup.Check(bytes.NewReader(content), int64(len(content)))
	require.NoError(t, err)
	_, err = app.Restore(t.Context(), cfg, archive, func(int, int) {})
	require.NoError(t, err)
	return r.serve(t, cfg)
}

// config allows no private peers, so nothing is sent to the loopback ports that the recorded peers had.
func (r release) config(t testing.TB, dialect database.Dialect, after time.Duration) app.Config {
	t.Helper()
	at := dbtest.Location(t, dialect)
	cfg := app.Config{
		Storage: config.Storage{Data: at.Folder, Database: at.URL}, Site: r.Site, Clock: &clock.Clock{},
		Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	cfg.BackendsFile = backendtest.SettingsFile(t, backendtest.New(t, backends.Ollama).Settings(), backendtest.New(t, backends.OpenAIImages).Settings())
	cfg.Clock.Advance(time.Until(r.TakenAt) + after)
	return cfg
}

func (r release) serve(t testing.TB, cfg app.Config) instance {
	t.Helper()
	opened, err := app.New(t.Context(), cfg)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, opened.Close()) })
	handler, err := opened.Handler()
	require.NoError(t, err)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return instance{App: opened, url: server.URL, people: r.People}
}

func (c credentials) cookie() *http.Cookie { return &http.Cookie{Name: c.CookieName, Value: c.Cookie} }
