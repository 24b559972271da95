package story

import (
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

// A form can only post, so where the API has a method, a page ends its address with a verb.
var verbs = map[string][]string{
	http.MethodPost:   {"new"},
	http.MethodPatch:  {"edit", "consent", "uncredit"},
	http.MethodDelete: {"withdraw", "delete", "remove", "revoke", "discard", "unlink", "forget", "erase", "end", "lift"},
}

// elsewhere pairs the page actions whose operation has another address.
var elsewhere = map[string]string{
	"/extension/pairing":            "POST /me/tokens",
	"/mail/unsubscribe/:/now":       "POST /mail/unsubscribe/:",
	"/me/lock/afresh":               "PUT /me/lock",
	"/me/lock/off":                  "DELETE /me/lock",
	"/reply/:/unsubscribe":          "POST /reply/:/stop",
	"/reports/drafts":               "POST /drafts",
	"/reports/drafts/:/discard":     "DELETE /drafts/:",
	"/reports/drafts/:/images":      "POST /drafts/:/images",
	"/reports/drafts/:/images/edit": "POST /drafts/:/images/edit",
	"/reports/muted":                "PUT /me/muted-tags",
	"/share":                        "POST /moments",
	"/subscriptions/:/images":       "PATCH /subscriptions/:",
}

var parameter = regexp.MustCompile(`:\w+`)

func TestEveryPageActionHasItsOperation(t *testing.T) {
	t.Parallel()
	handler, err := rig.Start(t, database.SQLite).Handler()
	require.NoError(t, err)
	operations := map[string]bool{}
	var actions []string
	for _, route := range handler.Routes() {
		address, inAPI := strings.CutPrefix(parameter.ReplaceAllString(route.Path, ":"), api.Prefix)
		if inAPI {
			operations[route.Method+" "+address] = true
		} else if route.Method == http.MethodPost && !strings.HasSuffix(address, "/inbox") && !strings.HasPrefix(address, "/gateway/") {
			actions = append(actions, address)
		}
	}
	require.Greater(t, len(actions), 100)
	for _, action := range actions {
		candidates := []string{elsewhere[action], "POST " + action, "PUT " + action, "PATCH " + action}
		for method, words := range verbs {
			if slices.Contains(words, path.Base(action)) {
				candidates = append(candidates, method+" "+path.Dir(action))
			}
		}
		assert.True(t, slices.ContainsFunc(candidates, func(c string) bool { return operations[c] }), "the API cannot do what POST %s does", action)
	}
	for action := range elsewhere {
		assert.Contains(t, actions, action, "this pair is out of date")
	}
}
