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

// Sample is the path of a third party's sample, in the folder that AUDITORIUM_TEST_SAMPLES names.
// Samples are under their own licences and cannot be installed, so with no such folder the test skips, in CI too.
func Sample(t testing.TB, elements ...string) string {
	t.Helper()
	folder, name := os.Getenv("AUDITORIUM_TEST_SAMPLES"), filepath.Join(elements...)
	if folder == "" {
		t.Skipf("needs the sample %s: set AUDITORIUM_TEST_SAMPLES to the folder that holds it", name)
	}
	path := filepath.Join(folder, name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("AUDITORIUM_TEST_SAMPLES lacks a sample: %v", err)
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
