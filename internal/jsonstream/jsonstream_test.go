package jsonstream_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/jsonstream"
	"auditorium/models"
)

type recorder struct {
	text    strings.Builder
	longest int
}

func (r *recorder) Write(p []byte) (int, error) {
	r.longest = max(r.longest, len(p))
	return r.text.Write(p)
}

func TestItWritesWhatTheStandardLibraryDoesInSmallPieces(t *testing.T) {
	type item struct {
		Text     string
		Empty    []int `json:"empty,omitempty"`
		Nothing  []int
		Zero     time.Time `json:"zero,omitzero"`
		When     time.Time
		Wait     time.Duration
		Share    float64
		Raw      json.RawMessage
		Keys     map[string]int
		Unpaired *int `json:",omitempty"`
	}
	page := models.Page[item]{Items: slices.Repeat([]item{{
		Text: "<a> & \u2028 é \x00" + strings.Repeat("x", 1000), When: time.Unix(1, 500).UTC(), Wait: time.Second, Share: 1e-7,
		Raw: json.RawMessage(`{"a": "<"}`), Keys: map[string]int{"b": 1, "a": 2},
	}}, 2000)}
	var want strings.Builder
	standard := json.NewEncoder(&want)
	standard.SetEscapeHTML(false)
	require.NoError(t, standard.Encode(page))

	var got recorder
	require.NoError(t, jsonstream.Write(&got, page))
	assert.True(t, want.String() == got.text.String(), "%.1500s", got.text.String())
	assert.Less(t, got.longest, 64<<10)
}
