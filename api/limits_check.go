package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"

	"auditorium/models"
)

// maxFields is how many fields one object may have. Each unknown one would be described in an error of its own.
const maxFields = 1000

// checkLimits refuses a body that is past a stated limit, before anything in it is validated or decoded into its type.
func checkLimits(schemas huma.Registry, op *huma.Operation, body []byte) error {
	var value any
	_ = json.Unmarshal(body, &value) // huma explains what is not JSON.
	// A draft keeps a text that is too long, so that it can be shortened later.
	m := measurer{schemas: schemas, anyLength: strings.HasPrefix(op.Path, "/drafts")}
	m.measure(bodySchema(op), "", value)
	return m.problems.Err()
}

type measurer struct {
	schemas   huma.Registry
	anyLength bool
	problems  models.Problems
	found     int
}

func (m *measurer) refuse(at string, why models.Message) {
	if m.found++; m.found <= maxValidationErrors {
		m.problems.Add(strings.TrimPrefix(at, "."), why)
	}
}

func (m *measurer) measure(schema *huma.Schema, at string, value any) {
	if schema == nil {
		return
	}
	if schema.Ref != "" {
		schema = m.schemas.SchemaFromRef(schema.Ref)
	}
	limit := limitOf(schema)
	switch value := value.(type) {
	case string:
		if schema.Type == huma.TypeString && limit > 0 && !m.anyLength && textLength(value) > limit {
			m.refuse(at, tooLong(value, limit))
		}
	case []any:
		if schema.Type == huma.TypeArray && limit > 0 && listLength(at, value) > limit {
			m.refuse(at, models.Msg("error.too_many").Int("limit", limit))
			return
		}
		for i, item := range value {
			m.measure(schema.Items, fmt.Sprintf("%s[%d]", at, i), item)
		}
	case map[string]any:
		m.measureObject(schema, at, value)
	}
}

func (m *measurer) measureObject(schema *huma.Schema, at string, fields map[string]any) {
	if len(fields) > maxFields {
		m.refuse(cmp.Or(at, "fields"), models.Msg("error.too_many").Int("limit", maxFields))
		return
	}
	for _, given := range slices.Sorted(maps.Keys(fields)) {
		for name, property := range schema.Properties {
			if strings.EqualFold(name, given) { // Decoding ignores case too.
				m.measure(property, at+"."+name, fields[given])
			}
		}
	}
}

// textLength counts as models.Problems does.
func textLength(text string) int {
	text = strings.TrimSpace(text)
	return utf8.RuneCountInString(text) - strings.Count(text, "\r\n")
}

func tooLong(text string, limit int) models.Message {
	return models.Msg("error.too_long").Int("limit", limit).Int("length", textLength(text))
}

func listLength(at string, items []any) int {
	if !slices.Contains(sets, at[strings.LastIndex(at, ".")+1:]) {
		return len(items)
	}
	length, seen := 0, map[string]bool{}
	for _, item := range items {
		if text, isText := item.(string); !isText || !seen[text] {
			length, seen[text] = length+1, true
		}
	}
	return length
}
