package privacy

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

func TestATokenDoesNoMoreThanItsScopeSays(t *testing.T) {
	t.Parallel()
	w := newWorld(t, database.SQLite)
	holder := func(scope string) *rig.Client {
		made := w.owner.Post("/me/tokens", rig.JSON{"name": scope, "scope": scope})
		return rig.NewClient(t, w.URL, rig.As[struct{ Token string }](made).Token)
	}
	reader, chatter, extension := holder("read"), holder("gateway"), holder("extension")
	extensionRoutes := map[string]int{"POST /api/v1/moments": http.StatusUnprocessableEntity, "GET /api/v1/me/guidance": http.StatusOK}
	reader.Get("/reports/" + w.privateReport).Expect(http.StatusOK)
	chatter.Do(chatter.Request(http.MethodGet, "/gateway/v1/models", nil)).Expect(http.StatusOK)

	for _, route := range w.routes(http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete) {
		address := w.addresses(route)[0]
		ask := func(c *rig.Client) *rig.Response { return c.Do(c.Request(route.Method, address, nil)) }
		refused := func(c *rig.Client) {
			assert.Equal(t, http.StatusForbidden, ask(c).Status, "%s %s", route.Method, address)
		}
		if status, allowed := extensionRoutes[route.Method+" "+route.Path]; allowed {
			ask(extension).Expect(status)
			delete(extensionRoutes, route.Method+" "+route.Path)
		} else if usesToken(address) {
			refused(extension)
		} else {
			assert.Equal(t, ask(w.visitor).Status, ask(extension).Status, "the extension's token signs nobody in to %s %s", route.Method, address)
		}
		switch {
		case !usesToken(address):
			assert.Equal(t, ask(w.visitor).Status, ask(reader).Status, "a token signs nobody in to %s %s", route.Method, address)
		case inGateway(address):
			refused(reader)
		case route.Method == http.MethodGet:
			refused(chatter)
		default:
			refused(chatter)
			refused(reader)
		}
	}
	assert.Empty(t, extensionRoutes)
}
