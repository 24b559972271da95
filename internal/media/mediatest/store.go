package mediatest

import (
	"io"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/media"
)

// CheckStore holds an empty store to the promises of media.Store.
func CheckStore(t *testing.T, store media.Store) {
	t.Helper()
	ctx := t.Context()
	require.NoError(t, store.Put(ctx, "first.jpg", []byte("old")))
	require.NoError(t, store.Put(ctx, "first.jpg", []byte("new")))
	require.NoError(t, store.Put(ctx, "second.png", []byte("other")))
	assert.ElementsMatch(t, []media.Key{"first.jpg", "second.png"}, Keys(t, store))

	file, err := store.Open(ctx, "first.jpg")
	require.NoError(t, err)
	content, err := io.ReadAll(file)
	require.NoError(t, err)
	require.NoError(t, file.Close())
	assert.Equal(t, "new", string(content))

	require.NoError(t, store.Delete(ctx, "first.jpg"))
	require.NoError(t, store.Delete(ctx, "first.jpg"), "deleting twice")
	_, err = store.Open(ctx, "first.jpg")
	require.ErrorIs(t, err, fs.ErrNotExist)

	for _, key := range []media.Key{"", "a", "..", "../outside", "in/side", "Upper"} {
		assert.Error(t, store.Put(ctx, key, []byte("x")), "key %q", key)
	}
	assert.Equal(t, []media.Key{"second.png"}, Keys(t, store))
}

// Keys lists what a store holds.
func Keys(t testing.TB, store media.Store) []media.Key {
	t.Helper()
	var keys []media.Key
	for key, err := range store.Keys(t.Context()) {
		require.NoError(t, err)
		keys = append(keys, key)
	}
	return keys
}
