package api

import (
	"context"

	"auditorium/audit/workbench"
	"auditorium/models"
)

// Runs adds the operations of the workbench.
func (s *Server) Runs(service *workbench.Service) {
	handle(s, create("/runs", "Start a run; read it again until nothing is pending"), body(service.Start))
	handle(s, get("/runs", "List your runs"), paged(service.History))
	handle(s, get("/runs/{id}", "Read your run, with its progress and outputs"), byID(service.Get))
	handle(s, post("/runs/{id}/cancel", "Stop what is still to come of your run"), byID(service.Cancel))
	handle(s, create("/runs/{id}/outputs", "Add outputs that you got elsewhere"), idAndBody(service.Bring))
	handle(s, create("/runs/{id}/draft", "Begin a report from your run"), idAndBody(service.Draft))
	act(s, remove("/runs/{id}", "Delete your run"), onID(service.Delete))
	act(s, remove("/runs", "Delete all your runs"), func(ctx context.Context, actor models.Actor, _ *struct{}) error {
		return service.DeleteAll(ctx, actor)
	})
	act(s, patch("/outputs/{id}", "Flag or unflag one of your outputs"),
		func(ctx context.Context, actor models.Actor, in *withIDAndBody[workbench.Mark]) error {
			return service.Flag(ctx, actor, in.ID, in.Body)
		})
	act(s, remove("/outputs/{id}", "Delete one of your outputs"), onID(service.RemoveOutput))
}
