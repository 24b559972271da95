package vocab

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A struct, map or interface from elsewhere would carry out whatever is later added to it.
func TestWireTypesHoldNoOtherPackagesRecords(t *testing.T) {
	var walk func(reflect.Type, string)
	walk = func(typ reflect.Type, path string) {
		switch kind := typ.Kind(); {
		case typ == reflect.TypeFor[time.Time]():
		case kind == reflect.Pointer, kind == reflect.Slice:
			walk(typ.Elem(), path)
		case kind == reflect.Struct:
			assert.Contains(t, []string{"", "auditorium/federation/vocab"}, typ.PkgPath(), path)
			for field := range typ.Fields() {
				walk(field.Type, path+"."+field.Name)
			}
		default:
			assert.NotContains(t, []reflect.Kind{reflect.Map, reflect.Interface}, kind, path)
		}
	}
	walk(reflect.TypeFor[Finding](), "finding")
	walk(reflect.TypeFor[Study](), "study")
	walk(reflect.TypeFor[Statement](), "response")
	walk(reflect.TypeFor[webhookFinding](), "webhook")
}

func TestAFieldThatTheWireDoesNotNameStaysHome(t *testing.T) {
	grown := json.RawMessage(`{"title": "Sent", "new": "private", "origin": {"new": "private"},
		"reports": [{"new": "private", "evidence": [{"new": "private", "turns": [{"text": "Also sent", "new": "private"}]}]}]}`)
	sent, err := copyByName[webhookFinding](grown)
	require.NoError(t, err)
	encoded, err := json.Marshal(sent)
	require.NoError(t, err)
	assert.NotContains(t, string(encoded), "private")
	assert.Equal(t, "Sent", sent.Title)
	assert.Equal(t, "Also sent", sent.Reports[0].Evidence[0].Turns[0].Text)
}
