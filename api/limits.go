package api

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"auditorium/audit/images"
	"auditorium/audit/workbench"
	"auditorium/internal/media"
	"auditorium/models"
)

// A field of a request takes its limit from its own maxLength or maxItems tag, or else from these tables: by "Schema.field",
// or else by "field". The texts in a list are "field[]", and a parameter is "?name". docs/limits.md is made from the result.
var (
	// textLimits are in characters. Any other text has models.MaxText.
	textLimits = byField(map[int][]string{
		60: {"harm_tags[]", "group_tags[]", "tags[]", "DeskNaming.name"},
		models.MaxTitle: {
			"title", "name", "system", "systems[]", "developer", "model", "version", "tag", "group", "duplicate", "original", "?q",
		},
		254:            {"MailChange.address"},
		500:            {"Blocking.reason", "ComplaintsDraft.reason"},
		1000:           {"password", "current_password"},
		images.MaxAlt:  {"alt", "IllustrationsWording.text", "endpoint", "fillers[]"},
		models.MaxTurn: {"Turn.text", "History.context[]", "ChatMessage.text", "WorkbenchBrought.text", "ReportsWording.text"},
		1_000_000:      {"ChatPasted.text", "ChatCorrection.text"},
		maxBody:        {"pasted"},
	})
	// listLimits have no default: a list that is in neither place fails the tests.
	listLimits = byField(map[int][]string{
		2:                    {"prompts", "WorkbenchRequest.systems"},
		workbench.MaxFillers: {"fillers"},
		20:                   {"support"},
		images.MaxImages:     {"evidence", "left_out", "images", "outputs", "remove", "IllustrationsEdit.descriptions"},
		30:                   {"harm_tags", "group_tags", "tags", "systems", "topics", "obstacles"},
		media.MaxRegions:     {"regions", "?finding"},
		models.MaxLinks:      {"descriptions", "redact", "approve", "available"},
		models.MaxTurns:      {"turns", "context", "reveal", "reports"},
		10_000:               {"Motion.reports"},
		50_000:               {"positions"},
	})
	// sets are the lists in which a repeat counts once.
	sets = []string{"reports", "descriptions", "harm_tags", "group_tags", "tags"}
)

func byField(fields map[int][]string) map[string]int {
	limits := map[string]int{}
	for limit, names := range fields {
		for _, name := range names {
			limits[name] = limit
		}
	}
	return limits
}

// stateLimits writes the limits of an operation's inputs into the OpenAPI document.
func stateLimits(document *huma.OpenAPI, op *huma.Operation) {
	s := stater{document.Components.Schemas, map[*huma.Schema]bool{}}
	for _, parameter := range op.Parameters {
		s.state(parameter.Schema, "", "?"+parameter.Name)
	}
	s.state(bodySchema(op), "", "")
}

func bodySchema(op *huma.Operation) *huma.Schema {
	if op.RequestBody == nil || op.RequestBody.Content["application/json"] == nil {
		return nil
	}
	return op.RequestBody.Content["application/json"].Schema
}

type stater struct {
	schemas huma.Registry
	seen    map[*huma.Schema]bool
}

func (s stater) state(schema *huma.Schema, owner, field string) {
	if schema == nil || s.seen[schema] {
		return
	}
	s.seen[schema] = true
	switch {
	case schema.Ref != "":
		s.state(s.schemas.SchemaFromRef(schema.Ref), path.Base(schema.Ref), field)
	case schema.Type == huma.TypeString && schema.Enum == nil:
		setLimit(schema, "maxLength", schema.MaxLength, cmp.Or(textLimits[owner+"."+field], textLimits[field], models.MaxText))
	case schema.Type == huma.TypeArray:
		setLimit(schema, "maxItems", schema.MaxItems, cmp.Or(listLimits[owner+"."+field], listLimits[field]))
		s.state(schema.Items, owner, field+"[]")
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		s.state(schema.Properties[name], owner, name)
	}
}

// setLimit leaves a limit from a tag as it is. Any other goes where the document shows it and huma does not check it:
// huma would count spaces at the ends of a text and repeats in a set, and only after it had decoded everything.
func setLimit(schema *huma.Schema, keyword string, tagged *int, limit int) {
	if tagged != nil || limit == 0 {
		return
	}
	if schema.Extensions == nil {
		schema.Extensions = map[string]any{}
	}
	schema.Extensions[keyword] = limit
}

// limitOf is zero where there is none.
func limitOf(schema *huma.Schema) int {
	if tagged := cmp.Or(schema.MaxLength, schema.MaxItems); tagged != nil {
		return *tagged
	}
	length, _ := schema.Extensions["maxLength"].(int)
	items, _ := schema.Extensions["maxItems"].(int)
	return length + items
}
