package api

import (
	"context"

	"auditorium/audit/discussion"
	"auditorium/models"
)

// Discussion adds the operations on comments and verifications.
func (s *Server) Discussion(service *discussion.Service) {
	type thread struct {
		ByID
		discussion.Place
	}
	handle(s, create("/reports/{id}/comments", "Comment on a report, or reply to a comment"), idAndBody(service.Write))
	handle(s, get("/reports/{id}/comments", "List a report's comments"),
		func(ctx context.Context, actor models.Actor, in *thread) (models.Page[discussion.Comment], error) {
			return service.Comments(ctx, actor, in.ID, in.Place)
		})
	handle(s, get("/comments/{id}", "Read a comment"), byID(service.Comment))
	handle(s, patch("/comments/{id}", "Correct your comment"), idAndBody(service.Correct))
	act(s, remove("/comments/{id}", "Withdraw your comment"), onID(service.Withdraw))
	handle(s, get("/me/comments", "List your comments"), paged(service.OwnComments))

	handle(s, get("/verify", "List the reports that you could verify, the least verified first"), paged(service.Queue))
	handle(s, get("/reports/{id}/verification", "Read your verification of a report, and what you may do about it"), byID(service.Part))
	handle(s, put("/reports/{id}/verification", "Verify a report"), idAndBody(service.Verify))
	act(s, remove("/reports/{id}/verification", "Withdraw your verification"), onID(service.WithdrawVerification))
}
