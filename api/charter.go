package api

import (
	"context"

	"auditorium/governance/charters"
	"auditorium/models"
)

// Charter adds the operations on the charter.
func (s *Server) Charter(service *charters.Service) {
	type numbered struct {
		Version int `path:"version" minimum:"1"`
	}
	handle(s, get("/charter", "Read the charter in force"), plain(service.Current))
	handle(s, get("/charter/versions", "List the charter's versions, with what each changed"),
		plain(func(ctx context.Context, actor models.Actor) (models.Page[charters.Revision], error) {
			return whole(service.History(ctx, actor))
		}))
	handle(s, get("/charter/versions/{version}", "Read one version of the charter, with its rules in plain words"),
		func(ctx context.Context, actor models.Actor, in *numbered) (charters.Edition, error) {
			return service.Edition(ctx, actor, in.Version)
		})
	handle(s, patch("/charter/contacts", "Change the contact or the support links, as a moderator"), body(service.EditContacts))
	handle(s, post("/charter/preview", "See what an amendment would change, and who would gain or lose which ability"), body(service.Preview))
}
