package released

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
)

// openAPI is as much of the document as a generated client depends on.
type openAPI struct {
	Paths map[string]map[string]struct {
		OperationID string
		Tags        []string
		Parameters  []struct {
			In, Name string
			Required bool
			Schema   schema
		}
		RequestBody body
		Responses   map[string]body
	}
	Components struct{ Schemas map[string]schema }
}

type body struct {
	Required bool
	Content  map[string]struct{ Schema schema }
}

type schema struct {
	Ref        string `json:"$ref"`
	Type       any
	Format     string
	Default    any
	Enum       []any
	Items      *schema
	Properties map[string]schema
	Required   []string
	// AdditionalProperties is false, or the schema of a map's values.
	AdditionalProperties any
}

// apiFacts describes the operations, and each schema in the direction in which it is used.
type apiFacts struct {
	t       testing.TB
	schemas map[string]schema
	facts   []string
	seen    map[string]bool
}

const (
	request = "request"
	reply   = "answer"
)

func openAPIFacts(t testing.TB, document []byte) []string {
	t.Helper()
	parsed := parse[openAPI](t, document)
	f := apiFacts{t: t, schemas: parsed.Components.Schemas, seen: map[string]bool{}}
	for route, methods := range parsed.Paths {
		for method, operation := range methods {
			name := strings.ToUpper(method) + " " + route + ":"
			f.facts = append(f.facts, name+" id "+operation.OperationID, fmt.Sprint(name, " tags ", operation.Tags))
			for _, parameter := range operation.Parameters {
				f.describe(request, name+" "+parameter.In+" "+parameter.Name, parameter.Schema)
				if parameter.Required {
					f.facts = append(f.facts, name+needs+parameter.Name)
				}
			}
			if operation.RequestBody.Required {
				f.facts = append(f.facts, name+needs+"a body")
			}
			f.describeBody(request, name+" takes", operation.RequestBody)
			for status, response := range operation.Responses {
				f.facts = append(f.facts, name+" answers "+status)
				f.describeBody(reply, name+" answers "+status, response)
			}
		}
	}
	slices.Sort(f.facts)
	return f.facts
}

func (f *apiFacts) describeBody(direction, name string, b body) {
	for kind, content := range b.Content {
		f.facts = append(f.facts, name+" "+kind)
		f.describe(direction, name+" "+kind, content.Schema)
	}
}

func (f *apiFacts) describe(direction, name string, s schema) {
	if s.Ref != "" {
		f.facts = append(f.facts, name+" is "+path.Base(s.Ref))
		if named := direction + " schema " + path.Base(s.Ref) + ":"; !f.seen[named] {
			f.seen[named] = true
			f.describe(direction, named, f.schemas[path.Base(s.Ref)])
		}
		return
	}
	if types, nullable := s.Type.([]any); nullable {
		s.Type = types[0]
	}
	f.facts = append(f.facts, strings.TrimSpace(fmt.Sprint(name, " is ", s.Type, " ", s.Format)))
	if s.Default != nil {
		f.facts = append(f.facts, fmt.Sprint(name, " defaults to ", s.Default))
	}
	for _, value := range s.Enum {
		f.facts = append(f.facts, fmt.Sprint(name, " may be ", value))
	}
	if s.Items != nil {
		f.describe(direction, name+"[]", *s.Items)
	}
	if values, isMap := s.AdditionalProperties.(rig.JSON); isMap {
		f.describe(direction, name+"{}", parse[schema](f.t, encode(f.t, values)))
	}
	for field, inner := range s.Properties {
		f.describe(direction, name+" ."+field, inner)
	}
	for _, field := range s.Required {
		f.facts = append(f.facts, name+map[string]string{request: needs, reply: " always has "}[direction]+field)
	}
}

func TestARequestMayNeedLessAndAnAnswerMayNotSayLess(t *testing.T) {
	facts := func(required string) []string {
		return openAPIFacts(t, []byte(`{
			"paths": {"/notes": {"post": {
				"requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Note"}}}},
				"responses": {"201": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Note"}}}}}}}},
			"components": {"schemas": {"Note": {"type": "object", "properties": {"text": {"type": "string"}}, "required": [`+required+`]}}}}`))
	}
	assert.Equal(t, []string{"newly required: request schema Note: needs text"}, lostFacts(facts(""), facts(`"text"`)))
	assert.Equal(t, []string{"gone: answer schema Note: always has text"}, lostFacts(facts(`"text"`), facts("")))
}
