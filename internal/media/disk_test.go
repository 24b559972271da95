package media_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/media"
	"auditorium/internal/media/mediatest"
)

func TestDisk(t *testing.T) {
	disk, err := media.NewDisk(filepath.Join(t.TempDir(), "media"))
	require.NoError(t, err)
	mediatest.CheckStore(t, disk)
}

func TestDiskRemovesOnlyAbandonedPartialFiles(t *testing.T) {
	dir := t.TempDir()
	abandoned, inProgress := filepath.Join(dir, ".partial-1"), filepath.Join(dir, ".partial-2")
	require.NoError(t, os.WriteFile(abandoned, nil, 0o600))
	require.NoError(t, os.WriteFile(inProgress, nil, 0o600))
	require.NoError(t, os.Chtimes(abandoned, time.Time{}, time.Now().Add(-2*time.Hour)))

	disk, err := media.NewDisk(dir)
	require.NoError(t, err)
	assert.NoFileExists(t, abandoned)
	assert.FileExists(t, inProgress)
	assert.Empty(t, mediatest.Keys(t, disk))
}
