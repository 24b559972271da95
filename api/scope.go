package api

import (
	"net/http"

	"auditorium/models"
)

// inScope reports whether a token may call a route. A scope that is not named here may call none.
func inScope(scope models.TokenScope, method, route string) bool {
	switch scope {
	case models.ScopeFull:
		return true
	case models.ScopeRead:
		return method == http.MethodGet
	case models.ScopeExtension:
		return method == http.MethodPost && route == Prefix+"/moments" || method == http.MethodGet && route == Prefix+"/me/guidance"
	default:
		return false
	}
}
