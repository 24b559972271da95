package api

import "auditorium/federation/suggestions"

// Suggestions adds the list of communities that this one might follow.
func (s *Server) Suggestions(service *suggestions.Service) {
	handle(s, get("/subscriptions/suggestions", "List communities that your peers follow, or that took up your findings"), shortList(service.List))
}
