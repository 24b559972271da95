package operating

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/web/page"
)

var parameter = regexp.MustCompile(`:\w+|\*`)

// A route that changes state must refuse a signed-in browser's request unless it carries the token of one of our forms.
func TestEveryRouteThatChangesStateRefusesForgery(t *testing.T) {
	t.Parallel()
	home := rig.Start(t, database.SQLite)
	handler, err := home.Handler()
	require.NoError(t, err)
	ada := home.Founder
	token, strangers := ada.FormToken("/me"), home.Member("bea").FormToken("/me")
	sendAs := func(mediaType, body, method, path, token, from string) *rig.Response {
		request := ada.Request(method, parameter.ReplaceAllString(path, "x"), strings.NewReader(body))
		request.Header.Set("Content-Type", mediaType)
		request.Header.Set(page.TokenHeader, token)
		request.Header.Set("Sec-Fetch-Site", from)
		return ada.Browse(request)
	}
	send := func(method, path, token, from string) *rig.Response {
		response := sendAs("application/x-www-form-urlencoded", "", method, path, token, from)
		if response.Status == http.StatusUnprocessableEntity { // It takes an upload.
			return sendAs("multipart/form-data; boundary=b", "--b--\r\n", method, path, token, from)
		}
		return response
	}
	checked := 0
	for _, route := range handler.Routes() {
		if !slices.Contains([]string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}, route.Method) || needsNoToken(route.Path) {
			continue
		}
		checked++
		for how, response := range map[string]*rig.Response{
			"no token":                 send(route.Method, route.Path, "", "same-origin"),
			"another member's token":   send(route.Method, route.Path, strangers, "same-origin"),
			"a request from elsewhere": send(route.Method, route.Path, token, "cross-site"),
		} {
			assert.Equal(t, http.StatusForbidden, response.Status, "%s %s with %s", route.Method, route.Path, how)
			assert.Regexp(t, "another site|out of date", response.Text, "%s %s with %s", route.Method, route.Path, how)
		}
	}
	assert.Greater(t, checked, 50)
	assert.Equal(t, http.StatusUnauthorized, send(http.MethodDelete, api.Prefix+"/me?confirm=ada", token, "same-origin").Status, "the API reads no cookie")
}

// needsNoToken is true of routes that a bearer token, a signature or a secret address authorises,
// and of the phone's share target, which stores nothing and only fills in a form.
func needsNoToken(path string) bool {
	return strings.HasPrefix(path, api.Prefix) || strings.HasPrefix(path, "/gateway/") || strings.HasSuffix(path, "/inbox") ||
		path == "/mail/unsubscribe/:secret" || path == "/reply/:secret/unsubscribe" || path == "/share"
}
