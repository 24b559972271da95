package api

import "auditorium/audit/guidance"

// Guidance adds the operations on the caller's own guidance.
func (s *Server) Guidance(service *guidance.Service) {
	handle(s, get("/me/guidance", "Read your guidance, and where each line came from"), plain(service.Get))
	handle(s, patch("/me/guidance", "Switch your guidance, or the keeping of gateway chats"), body(service.Change))
	handle(s, put("/me/guidance/lines/{id}", "Switch one line"), idAndBody(service.SwitchLine))
	handle(s, post("/me/guidance/accepted", "Adopt all that the community has accepted, and turn guidance on"), plain(service.AdoptAccepted))
	handle(s, put("/me/guidance/descriptions/{id}", "Adopt a description, or agree to its later edit"), idAndBody(service.AdoptDescription))
	handle(s, put("/me/guidance/findings/{id}", "Adopt a finding, or agree to its later edit"), idAndBody(service.AdoptFinding))
	handle(s, remove("/me/guidance/findings/{id}", "Take a finding out of your guidance"), byID(service.DropFinding))
}
