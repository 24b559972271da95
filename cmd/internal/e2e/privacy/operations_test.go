package privacy

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/lists"
)

var parameter = regexp.MustCompile(`:(\w+)`)

// schema and document are as much of OpenAPI as it takes to find every input of an operation.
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

// substitutes gives the values to try for an input, by its name and its type in JSON.
type substitutes func(name string, kind any) []any

// vary is a good value with each of its parts, present or not, replaced in turn.
func (d document) vary(name string, s *schema, good any, with substitutes) (varied []any) {
	switch {
	case s == nil:
	case s.Ref != "":
		return d.vary(name, d.Components.Schemas[path.Base(s.Ref)], good, with)
	case s.Items != nil:
		var first any
		if items, _ := good.([]any); len(items) > 0 {
			first = items[0]
		}
		return lists.Map(d.vary(name, s.Items, first, with), func(item any) any { return []any{item} })
	case s.Properties == nil:
		return with(name, s.Type)
	default:
		fields, _ := good.(rig.JSON)
		for _, field := range slices.Sorted(maps.Keys(s.Properties)) {
			for _, value := range d.vary(field, s.Properties[field], fields[field], with) {
				changed := rig.JSON{}
				maps.Copy(changed, fields)
				changed[field] = value
				varied = append(varied, changed)
			}
		}
	}
	return varied
}

// variations is a good call to an operation, with each input of its query and its body replaced in turn.
func (d document) variations(route *echo.Route, good rig.Call, with substitutes) (calls []rig.Call) {
	operation := d.Paths[parameter.ReplaceAllString(strings.TrimPrefix(route.Path, api.Prefix), "{$1}")][strings.ToLower(route.Method)]
	for _, p := range operation.Parameters {
		for _, value := range d.vary(p.Name, p.Schema, nil, with) {
			if call := good; p.In == "query" {
				call.Path += "?" + url.Values{p.Name: {fmt.Sprint(value)}}.Encode()
				calls = append(calls, call)
			}
		}
	}
	for _, body := range d.vary("", operation.RequestBody.Content["application/json"].Schema, good.Body, with) {
		call := good
		call.Body = body
		calls = append(calls, call)
	}
	return calls
}

// operations is the API's routes that use the given methods, less the one that would end the walk.
func (w *world) operations(methods ...string) []*echo.Route {
	return slices.DeleteFunc(w.routes(methods...), func(r *echo.Route) bool {
		return !strings.HasPrefix(r.Path, api.Prefix) || strings.HasSuffix(r.Path, "/sign-out")
	})
}

// goodCall is the last call to a route that made the world, so that what is not varied passes the checks; or else a bare one.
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
	call := rig.Call{By: w.owner, Method: route.Method, Path: strings.TrimPrefix(bare, api.Prefix)}
	if route.Method != http.MethodGet {
		call.Body = rig.JSON{}
	} else if w.read(w.owner, bare).Status == http.StatusForbidden {
		call.By = w.moderator
	}
	return call
}
