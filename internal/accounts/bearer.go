package accounts

import (
	"net/http"
	"strings"
)

// Bearer is the token that a request carries, or empty.
func Bearer(request *http.Request) string {
	scheme, token, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}
