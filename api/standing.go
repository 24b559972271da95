package api

import "auditorium/governance/standing"

// Standing adds the operations that move a description without a vote, or towards one.
func (s *Server) Standing(service *standing.Service) {
	handle(s, get("/descriptions/{id}/standing", "See what is under way: backing, notice and review"), byID(service.Status))
	handle(s, get("/descriptions/{id}/confirmation", "As a backer, see what would be published"), byID(service.Preview))
	handle(s, put("/descriptions/{id}/confirmation", "As a backer, confirm that it should be published"), byID(service.Confirm))
	handle(s, remove("/descriptions/{id}/confirmation", "Take back your confirmation"), byID(service.Unconfirm))
	handle(s, put("/descriptions/{id}/review", "Say whether a description under review still holds"), idAndBody(service.AnswerReview))
	handle(s, create("/dissents/{id}/proposal", "Open a vote from a dissent"), idAndBody(service.Challenge))
}
