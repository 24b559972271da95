package api

import (
	"context"

	"auditorium/governance/moderation"
	"auditorium/models"
)

// Moderation adds complaints, moderators' acts and appeals.
func (s *Server) Moderation(service *moderation.Service) {
	handle(s, create("/complaints", "Ask the moderators to look at something"), body(service.Complain))
	handle(s, get("/complaints", "List the complaints that wait for a moderator"), paged(service.Queue))
	handle(s, get("/complaints/{id}", "Read a complaint that you made, or are to hear"), byID(service.Complaint))
	handle(s, get("/me/complaints", "List the complaints that you have made, or are to judge"), paged(service.OwnComplaints))
	act(s, put("/complaints/{id}/verdict", "Give your verdict on a complaint, as a juror"),
		func(ctx context.Context, actor models.Actor, in *withIDAndBody[moderation.ComplaintJudgement]) error {
			return service.JudgeComplaint(ctx, actor, in.ID, in.Body)
		})
	act(s, post("/complaints/{id}/dismiss", "Answer a complaint by leaving things as they are"), onID(service.Dismiss))
	handle(s, get("/moderation/content", "Read something as it would be put to a moderator"),
		func(ctx context.Context, actor models.Actor, in *models.TargetRef) (moderation.Content, error) {
			return service.Content(ctx, actor, *in)
		})
	handle(s, create("/moderation/acts", "Hide, quarantine or suspend"), body(service.Act))
	handle(s, get("/moderation/acts", "List the moderators' acts"), paged(service.List))
	handle(s, get("/moderation/acts/{id}", "Read an act and its appeal"), byID(service.Get))
	handle(s, post("/moderation/acts/{id}/lift", "Lift (undo) an act"), byID(service.Lift))
	handle(s, post("/moderation/acts/{id}/purge", "Purge (destroy) what another moderator quarantined"), byID(service.Purge))
	handle(s, create("/moderation/acts/{id}/appeal", "Put an act before a jury"), idAndBody(service.Appeal))
	handle(s, put("/moderation/acts/{id}/verdict", "Give your verdict as a juror"), idAndBody(service.Judge))
	handle(s, get("/appeals", "List the acts that you can appeal or are to judge"), paged(service.Concerning))
	handle(s, get("/moderation/merges", "List the systems and tags that could be merged"), plain(service.Names))
	handle(s, create("/moderation/merges", "File a duplicate system or tag under another"), body(service.Merge))
}
