package api

import "auditorium/audit/reports"

// Coverage adds the counts behind the charts of what others are auditing.
func (s *Server) Coverage(service *reports.Service) {
	handle(s, get("/explore", "Count the shared reports that you may see, by harm, group and system"), plain(service.Coverage))
}
