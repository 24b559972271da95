package rig

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/internal/testenv"
)

// built is the program that all of a package's tests share, since linking it takes seconds.
var built struct {
	sync.Mutex
	path string
}

// Main is the TestMain of a package that uses Binary. It removes the program afterwards.
func Main(m *testing.M) {
	m.Run()
	if built.path != "" {
		_ = os.RemoveAll(filepath.Dir(built.path))
	}
}

// Binary is the program to test: the one named by AUDITORIUM_TEST_BINARY, such as a release's, or else a fresh build.
func Binary(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("AUDITORIUM_TEST_BINARY"); path != "" {
		return path
	}
	built.Lock()
	defer built.Unlock()
	if built.path == "" {
		folder, err := os.MkdirTemp("", "auditorium-test-") //nolint:usetesting // It outlives the test that asks first.
		require.NoError(t, err)
		built.path = filepath.Join(folder, "auditorium")
		build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", built.path, "./cmd/auditorium")
		build.Dir = testenv.Root(t)
		output, err := build.CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
	return built.path
}
