package api

import (
	"context"

	"auditorium/federation/complaints"
	"auditorium/models"
)

// Forwarding adds the operations by which moderators complain to other servers.
func (s *Server) Forwarding(service *complaints.Service) {
	add := func(op operation, kind models.TargetKind) {
		act(s, op, func(ctx context.Context, actor models.Actor, in *withIDAndBody[complaints.Draft]) error {
			return service.Forward(ctx, actor, models.TargetRef{TargetKind: kind, TargetID: in.ID}, in.Body)
		})
	}
	add(post("/findings/{id}/forward", "Complain about a received finding to its own server"), models.TargetFinding)
	add(post("/replies/{id}/forward", "Complain about an outside reply to its own server"), models.TargetReply)
}
