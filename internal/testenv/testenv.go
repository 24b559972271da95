// Package testenv finds what tests need beyond Go, and skips them with a message where it is absent.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing skips the test and says what it needs. With AUDITORIUM_TEST_NO_SKIP set, as in CI, it fails instead.
func Missing(t testing.TB, need string) {
	t.Helper()
	if os.Getenv("AUDITORIUM_TEST_NO_SKIP") != "" {
		t.Fatalf("needs %s", need)
	}
	t.Skipf("needs %s", need)
}

// Root is the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			t.Fatal("no go.mod above the working folder")
		}
		dir = filepath.Dir(dir)
	}
}

// SharedData is the path of a third party's sample, which is kept beside the repository and not in it.
func SharedData(t testing.TB, elements ...string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", "data", filepath.Join(elements...))
	if _, err := os.Stat(path); err != nil {
		Missing(t, "the samples in ../shared/data/"+filepath.Join(elements...))
	}
	return path
}

// Program is the path of the first of the named programs that is on PATH.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, names[0]+" on PATH")
	return ""
}

// NodeModule is the folder of a package that .ci/package.json pins.
func NodeModule(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), ".ci", "node_modules", name)
	if _, err := os.Stat(path); err != nil {
		Missing(t, name+": run `npm ci --prefix .ci`")
	}
	return path
}

// PostgresURL is a server on which tests may create and drop databases.
func PostgresURL(t testing.TB) string {
	t.Helper()
	url := os.Getenv("AUDITORIUM_TEST_POSTGRES")
	if url == "" {
		Missing(t, "a PostgreSQL server: set AUDITORIUM_TEST_POSTGRES to its URL")
	}
	return url
}
