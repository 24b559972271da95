package ui

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"auditorium/models"
)

// Visit is what every component may know about the request that it is rendered for.
type Visit struct {
	Actor models.Actor
	Frame models.Frame
	URL   url.URL
	Now   time.Time
	// Flash confirms what the previous request did.
	Flash models.Message
	// Banner, if set, stands above the header.
	Banner templ.Component
	// Token issues a CSRF token. It is called only by pages that hold a form, so that mere readers get no cookie.
	Token func() string
	// Typed is the form that the page answers. Unsaved says that it came to nothing, and Refusal is why, if the page
	// does not say so itself.
	Typed   url.Values
	Unsaved bool
	Refusal *models.Error
}

// rendering is what the components of one page tell its layout.
type rendering struct {
	Visit
	scripts []string
	serial  int
	// refusedFormShown is set once the form that was refused has been drawn again.
	refusedFormShown bool
	// labels holds the label of each field of that form.
	labels map[string]string
}

type renderingKey struct{}

// WithVisit prepares ctx for rendering one page.
func WithVisit(ctx context.Context, v Visit) context.Context {
	return context.WithValue(ctx, renderingKey{}, &rendering{Visit: v, labels: map[string]string{}})
}

// Current is the visit that ctx renders for.
func Current(ctx context.Context) Visit { return state(ctx).Visit }

func state(ctx context.Context) *rendering {
	if r, ok := ctx.Value(renderingKey{}).(*rendering); ok {
		return r
	}
	return &rendering{}
}

// Here is the current address with query parameters, given as alternating names and values, replaced.
// An empty value removes its parameter. The list starts again from its first page unless "after" is given.
func Here(ctx context.Context, namesAndValues ...string) string {
	here := state(ctx).URL
	query := here.Query()
	query.Del(CursorParam)
	for pair := range slices.Chunk(namesAndValues, 2) {
		query.Del(pair[0])
		if len(pair) == 2 && pair[1] != "" {
			query.Set(pair[0], pair[1])
		}
	}
	here.RawQuery = query.Encode()
	return here.RequestURI()
}

// CursorParam is the query parameter that pages a list.
const CursorParam = "after"

// under reports whether path is section or lies below it.
func under(path, section string) bool {
	return path == section || section != "/" && strings.HasPrefix(path, section+"/")
}
