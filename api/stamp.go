package api

import (
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"auditorium/models"
)

// stamped is an answer that has an ETag.
type stamped[B any] struct {
	ETag string `header:"ETag" doc:"Send it as If-Match with a PATCH."`
	Body B
}

func matchParameter() *huma.Param {
	return &huma.Param{
		Name: "If-Match", In: "header", Schema: &huma.Schema{Type: huma.TypeString},
		Description: "The ETag that was read, if there was one. If it is no longer current, the answer is 412 and nothing changes.",
	}
}

// readMatch takes a weak tag for a strong one, since a proxy that compresses answers weakens their tags.
func readMatch(ctx huma.Context, next func(huma.Context)) {
	match := strings.TrimSpace(ctx.Header("If-Match"))
	if match == "" || match == "*" {
		next(ctx)
		return
	}
	var seen []models.Stamp
	for tag := range strings.SplitSeq(match, ",") {
		seen = append(seen, models.Stamp(strings.Trim(strings.TrimPrefix(strings.TrimSpace(tag), "W/"), `"`)))
	}
	next(huma.WithContext(ctx, models.WithSeen(ctx.Context(), seen...)))
}
