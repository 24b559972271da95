package privacy

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

// schema is as much of the OpenAPI document's as it takes to spoil a value.
type schema struct {
	Ref        string `json:"$ref"`
	Type       any
	Items      *schema
	Properties map[string]*schema
}

type document struct {
	Components struct{ Schemas map[string]*schema }
	Paths      map[string]map[string]struct {
		Parameters []struct {
			Name, In string
			Schema   *schema
		}
		RequestBody struct {
			Content map[string]struct{ Schema *schema }
		}
	}
}

// spoil is a value with each of its parts, present or not, replaced in turn by what PostgreSQL cannot store or index.
func (d document) spoil(s *schema, good any) (spoiled []any) {
	switch {
	case s == nil:
	case s.Ref != "":
		return d.spoil(d.Components.Schemas[path.Base(s.Ref)], good)
	case s.Type == "string":
		return []any{"a\x00b", incompressible(4000)}
	case s.Type == "integer":
		return []any{-1, 1 << 40}
	case s.Items != nil:
		var first any
		if items, _ := good.([]any); len(items) > 0 {
			first = items[0]
		}
		return database.Map(d.spoil(s.Items, first), func(item any) any { return []any{item} })
	default:
		fields, _ := good.(rig.JSON)
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			for _, value := range d.spoil(s.Properties[name], fields[name]) {
				changed := rig.JSON{}
				maps.Copy(changed, fields)
				changed[name] = value
				spoiled = append(spoiled, changed)
			}
		}
	}
	return spoiled
}

func incompressible(length int) string {
	var text strings.Builder
	for text.Len() < length {
		text.WriteString(rand.Text())
	}
	return text.String()
}

var parameter = regexp.MustCompile(`:(\w+)`)

// Where the world was made with a call to an operation, that call is spoiled, so that the rest of it passes the checks.
func TestNoBadInputIsAFault(t *testing.T) {
	t.Parallel()
	w := newWorld(t, database.Postgres)
	described := rig.As[document](w.visitor.Get("/openapi.json"))
	for _, route := range w.routes(http.MethodGet, http.MethodPut, http.MethodPatch, http.MethodPost) {
		pattern, inAPI := strings.CutPrefix(route.Path, api.Prefix)
		if pattern == "/sign-out" || route.Path == "/sign-out" {
			continue
		}
		if spoiled := parameter.ReplaceAllString(route.Path, "a%00%ffb"); spoiled != route.Path && route.Method == http.MethodGet {
			assert.Less(t, w.read(w.moderator, spoiled).Status, http.StatusInternalServerError, spoiled)
		} else if spoiled != route.Path {
			assert.Less(t, w.write(w.moderator, route.Method, spoiled).Status, http.StatusInternalServerError, "%s %s", route.Method, spoiled)
		}
		if !inAPI {
			continue
		}
		operation := described.Paths[parameter.ReplaceAllString(pattern, "{$1}")][strings.ToLower(route.Method)]
		good := w.goodCall(route)
		try := func(address string, body any) {
			answer := good.By.Call(route.Method, address, body)
			assert.Less(t, answer.Status, http.StatusInternalServerError, "%s %.120s %.400s", route.Method, address, abridged(body))
		}
		for _, p := range operation.Parameters {
			for _, value := range described.spoil(p.Schema, nil) {
				if p.In == "query" {
					try(good.Path+"?"+url.Values{p.Name: {fmt.Sprint(value)}}.Encode(), good.Body)
				}
			}
		}
		for _, body := range described.spoil(operation.RequestBody.Content["application/json"].Schema, good.Body) {
			try(good.Path, body)
		}
	}
}

var longWord = regexp.MustCompile(`[A-Z0-9]{100,}`)

func abridged(body any) string { return longWord.ReplaceAllString(fmt.Sprintf("%q", body), "LONG") }

// goodCall is the last call to a route that made the world, with its body as plain JSON; or else a bare one.
func (w *world) goodCall(route *echo.Route) rig.Call {
	matches := regexp.MustCompile("^" + parameter.ReplaceAllString(route.Path, "[^/]+") + "$")
	for _, call := range slices.Backward(w.calls) {
		if call.Method == route.Method && matches.MatchString(api.Prefix+call.Path) && slices.Contains(w.viewers(), call.By) {
			encoded, err := json.Marshal(call.Body)
			require.NoError(w.t, err)
			call.Body = nil
			require.NoError(w.t, json.Unmarshal(encoded, &call.Body))
			return call
		}
	}
	bare, _, _ := strings.Cut(w.addresses(route)[0], "?")
	by := w.owner
	if route.Method == http.MethodGet && w.read(by, bare).Status == http.StatusForbidden {
		by = w.moderator
	}
	return rig.Call{By: by, Path: strings.TrimPrefix(bare, api.Prefix)}
}
