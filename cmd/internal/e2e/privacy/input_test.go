package privacy

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

// It runs on PostgreSQL, which refuses a NUL, a number past 32 bits and a key too long to index, where SQLite takes all three.
func TestNoBadInputIsAFault(t *testing.T) {
	t.Parallel()
	w := newWorld(t, database.Postgres)
	var long string
	for len(long) < 4000 {
		long += rand.Text()
	}
	unstorable := func(_ string, kind any) []any {
		return map[string][]any{"string": {"a\x00b", long}, "integer": {-1, 1 << 40}}[fmt.Sprint(kind)]
	}
	for _, route := range w.routes(http.MethodGet, http.MethodPut, http.MethodPatch, http.MethodPost, http.MethodDelete) {
		if address := parameter.ReplaceAllString(route.Path, "a%00%ffb"); address != route.Path {
			assert.Less(t, w.write(w.moderator, route.Method, address).Status, http.StatusInternalServerError, "%s %s", route.Method, address)
		}
	}
	described, tried := rig.As[document](w.visitor.Get("/openapi.json")), 0
	for _, route := range w.operations(http.MethodGet, http.MethodPut, http.MethodPatch, http.MethodPost) {
		for _, call := range described.variations(route, w.goodCall(route), unstorable) {
			asked := strings.ReplaceAll(fmt.Sprintf("%s %s %q", call.Method, call.Path, call.Body), long, "LONG")
			assert.Less(t, call.By.Call(call.Method, call.Path, call.Body).Status, http.StatusInternalServerError, asked)
			tried++
		}
	}
	assert.Greater(t, tried, 500)
}
