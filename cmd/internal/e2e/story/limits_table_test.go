package story

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/testenv"
	"auditorium/models"
)

type limitedSchema struct {
	Ref                 string `json:"$ref"`
	Type                any
	MaxLength, MaxItems int
	Enum                []any
	Items               *limitedSchema
	Properties          map[string]*limitedSchema
}

type limitedDocument struct {
	Components struct{ Schemas map[string]*limitedSchema }
	Paths      map[string]map[string]struct {
		Parameters []struct {
			Name   string
			Schema *limitedSchema
		}
		RequestBody struct {
			Content map[string]struct{ Schema *limitedSchema }
		}
	}
}

// limit is a row of the table. The rows sort as their order does.
type limit struct{ order, words string }

func counted(n int, unit string) limit {
	return limit{fmt.Sprintf("%s %09d", unit, n), group(strconv.Itoa(n)) + " " + unit}
}

func group(digits string) string {
	if len(digits) <= 3 {
		return digits
	}
	return group(digits[:len(digits)-3]) + "," + digits[len(digits)-3:]
}

// survey finds every list and text that a request can hold.
type survey struct {
	t        *testing.T
	document limitedDocument
	seen     map[string]bool
	// owners has, for each field and each limit that it has somewhere, the schemas in which it has it.
	owners map[[2]string]map[limit][]string
}

func (s *survey) visit(schema *limitedSchema, owner, field string) {
	if schema == nil {
		return
	}
	note := func(kind string, l limit) {
		key := [2]string{field, kind}
		if s.owners[key] == nil {
			s.owners[key] = map[limit][]string{}
		}
		s.owners[key][l] = append(s.owners[key][l], owner)
	}
	switch name := path.Base(schema.Ref); {
	case schema.Ref != "" && !s.seen[name]:
		s.seen[name] = true
		s.visit(s.document.Components.Schemas[name], name, field)
	case schema.Enum != nil:
		choices := "One of " + strings.ReplaceAll(strings.Trim(fmt.Sprint(schema.Enum), "[]"), " ", ", ")
		note("choice", limit{"one of " + field + choices, choices})
	case schema.Items != nil:
		assert.Positive(s.t, schema.MaxItems, "%s.%s needs a maxItems tag, or a place in api/limits.go", owner, field)
		note("list", counted(schema.MaxItems, "items"))
		s.visit(schema.Items, owner, field+"[]")
	case strings.Contains(fmt.Sprint(schema.Type), "string"):
		assert.Positive(s.t, schema.MaxLength, "%s.%s has no maxLength", owner, field)
		note("text", counted(schema.MaxLength, "characters"))
	}
	for name, property := range schema.Properties {
		s.visit(property, owner, name)
	}
}

// table names a field once, in the row of the limit that it has most often, and its exceptions with their schemas.
func (s *survey) table() string {
	usual, rows := counted(models.MaxText, "characters"), map[limit][]string{}
	byOrder := func(a, b limit) int { return strings.Compare(a.order, b.order) }
	for key, owners := range s.owners {
		largestFirst := slices.SortedFunc(maps.Keys(owners), func(a, b limit) int { return byOrder(b, a) })
		common := slices.MaxFunc(largestFirst, func(a, b limit) int { return len(owners[a]) - len(owners[b]) })
		if owners[usual] != nil {
			common = usual
		}
		for l, schemas := range owners {
			if l == common && key[1] != "choice" {
				schemas = []string{""}
			}
			for _, schema := range schemas {
				rows[l] = append(rows[l], "`"+strings.Replace(strings.TrimPrefix(schema+"."+key[0], "."), ".?", "?", 1)+"`")
			}
		}
	}
	rows[usual] = []string{"Any other text"}
	lines := []string{"| Limit | Fields |", "|---|---|"}
	for _, l := range slices.SortedFunc(maps.Keys(rows), byOrder) {
		lines = append(lines, "| "+l.words+" | "+strings.Join(slices.Compact(slices.Sorted(slices.Values(rows[l]))), ", ")+" |")
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestTheManualAndTheOpenAPIDocumentStateTheSameLimits(t *testing.T) {
	t.Parallel()
	s := survey{t: t, seen: map[string]bool{}, owners: map[[2]string]map[limit][]string{}}
	s.document = rig.As[limitedDocument](rig.Start(t, database.SQLite).Visitor().Get("/openapi.json"))
	for route, operations := range s.document.Paths {
		for _, operation := range operations {
			for _, parameter := range operation.Parameters {
				s.visit(parameter.Schema, route, "?"+parameter.Name)
			}
			s.visit(operation.RequestBody.Content["application/json"].Schema, "", "body")
		}
	}
	require.Greater(t, len(s.owners), 100)

	file := filepath.Join(testenv.Root(t), "docs", "limits.md")
	manual, err := os.ReadFile(file)
	require.NoError(t, err)
	table := regexp.MustCompile(`\| Limit \| Fields \|\n(\|.*\n)*`)
	if os.Getenv("AUDITORIUM_TEST_UPDATE") != "" {
		require.NoError(t, os.WriteFile(file, table.ReplaceAllLiteral(manual, []byte(s.table())), 0o600))
		return
	}
	assert.Equal(t, s.table(), string(table.Find(manual)), "run: AUDITORIUM_TEST_UPDATE=1 go test ./cmd/internal/e2e/story -run SameLimits")
}
