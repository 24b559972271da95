package api

import "auditorium/governance/charters"

// Charter adds the operations on the charter.
func (s *Server) Charter(service *charters.Service) {
	handle(s, get("/charter", "Read the charter in force"), plain(service.Current))
}
