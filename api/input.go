package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"

	"auditorium/internal/edge"
	"auditorium/internal/memory"
	"auditorium/models"
)

const (
	maxBody = 4 << 20
	// maxVisitorBody is room for an application to join. Decoded JSON takes many times its size, which strangers may not ask of us.
	maxVisitorBody = 256 << 10
)

// checkQuery refuses what a database could not compare, and a repeated parameter, of which only the first would count.
func checkQuery(request *http.Request) error {
	for name, values := range request.URL.Query() {
		if len(values) > 1 {
			return models.Invalid(name, models.Msg("api.error.repeated"))
		}
		if !models.Storable(values[0]) {
			return models.Invalid(name, models.Msg("error.not_text"))
		}
		if limit := cmp.Or(textLimits["?"+name], models.MaxText); textLength(values[0]) > limit {
			return models.Invalid(shorten(name), tooLong(values[0], limit))
		}
	}
	return nil
}

// screenJSON runs before huma reads a body.
func (s *Server) screenJSON(ctx huma.Context, next func(huma.Context)) {
	c := humaecho.UnwrapV4(ctx)
	body, err := readJSON(c.Request())
	if err == nil {
		err = checkLimits(s.huma.OpenAPI().Components.Schemas, ctx.Operation(), body)
	}
	if err != nil {
		_ = s.refuse(c, inBody, err) // It fails only if the caller has gone.
		return
	}
	c.Request().Body = io.NopCloser(bytes.NewReader(body))
	next(ctx)
}

// readJSON refuses what decoding would lose without a word: text in another encoding, and a null that was meant to clear a field.
func readJSON(request *http.Request) ([]byte, error) {
	body, err := memory.ReadText(request.Context(), io.LimitReader(request.Body, maxBody+1))
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	switch {
	case memory.Refused(err):
		return nil, err
	case err != nil:
		return nil, &models.Error{Kind: models.KindInvalid, Message: models.Msg("api.error.unreadable")}
	case len(body) > maxBody:
		return nil, models.TooLarge(models.Msg("api.error.too_large", "bytes", strconv.Itoa(maxBody)))
	case len(body) > maxVisitorBody && !actorOf(request.Context()).SignedIn():
		return nil, models.Unauthenticated()
	case !utf8.Valid(body):
		return nil, &models.Error{Kind: models.KindInvalid, Message: models.Msg("api.error.encoding")}
	case len(body) == 0:
		request.Header.Set("Content-Type", "application/json")
		return []byte("{}"), nil
	}
	if err := edge.CheckJSONSize(body); err != nil {
		return nil, err
	}
	var fields map[string]json.RawMessage
	if request.Method == http.MethodPatch && json.Unmarshal(body, &fields) == nil {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if string(fields[name]) == "null" {
				return nil, models.Invalid(shorten(name), models.Msg("api.error.null"))
			}
		}
	}
	return body, nil
}

// admitTranscripts lets the turns that the transcript command prints be sent as evidence. What evidence has no place for is not kept.
func admitTranscripts(schemas huma.Registry) {
	turn := schemas.Schema(reflect.TypeFor[models.Turn](), false, "")
	for _, name := range []string{"time", "model", "images", "files"} {
		turn.Properties[name] = &huma.Schema{WriteOnly: true, Description: "Printed by the transcript command, and ignored."}
	}
	turn.PrecomputeMessages()
}
