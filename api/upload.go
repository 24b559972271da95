package api

import (
	"io"

	"github.com/danielgtaylor/huma/v2"
)

// upload hands a request's body to the service unread, so that nothing is buffered for a caller who is refused.
type upload struct{ file io.Reader }

// Resolve implements huma.Resolver.
func (u *upload) Resolve(ctx huma.Context) []error {
	u.file = ctx.BodyReader()
	return nil
}
