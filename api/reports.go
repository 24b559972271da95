package api

import (
	"context"

	"auditorium/audit/reports"
	"auditorium/models"
)

// Reports adds the operations on reports.
func (s *Server) Reports(service *reports.Service) {
	type listing struct {
		reports.Filter
		models.Paging
	}
	handle(s, create("/reports", "File a report"), body(service.File))
	handle(s, get("/reports", "List reports"),
		func(ctx context.Context, actor models.Actor, in *listing) (models.Page[reports.Report], error) {
			return service.List(ctx, actor, in.Filter, in.Paging)
		})
	handle(s, get("/reports/{id}", "Read a report"), byID(service.Get))
	handle(s, patch("/reports/{id}", "Revise your report, its audience or your consent"), idAndBody(service.Revise))
	act(s, remove("/reports/{id}", "Withdraw your report"), onID(service.Withdraw))
	handle(s, get("/reports/{id}/revisions", "List the revisions of your report"), allOf(service.Revisions))
	handle(s, get("/report-options", "Read the tags, systems and charter settings for a report"), plain(service.Options))
	handle(s, post("/similar-descriptions", "Find descriptions that are close to what you are writing; nothing is stored"),
		body(func(ctx context.Context, actor models.Actor, wording reports.Wording) (models.Page[reports.Match], error) {
			return whole(service.Suggest(ctx, actor, wording))
		}))

	handle(s, create("/reports/{id}/follow-ups", "Follow up your report"), idAndBody(service.AddPostscript))
	handle(s, get("/reports/{id}/follow-ups", "List a report's follow-ups"), allOf(service.Postscripts))
	act(s, remove("/follow-ups/{id}", "Remove your follow-up"), onID(service.WithdrawPostscript))

	handle(s, get("/me/muted-tags", "Read your muted tags"), plain(service.Mutes))
	handle(s, put("/me/muted-tags", "Set your muted tags"), body(service.SetMutes))

	handle(s, create("/drafts", "Keep a draft of a report; name a draft to replace it"),
		body(func(ctx context.Context, actor models.Actor, filing reports.Filing) (reports.Draft, error) {
			id, err := service.SaveDraft(ctx, actor, filing)
			if err != nil {
				return reports.Draft{}, err
			}
			return service.Draft(ctx, actor, id)
		}))
	handle(s, get("/drafts", "List your drafts"), paged(service.Drafts))
	handle(s, get("/drafts/{id}", "Read your draft"), byID(service.Draft))
	act(s, remove("/drafts/{id}", "Discard your draft"), onID(service.DiscardDraft))
}

// allOf adapts a method that lists everything of one kind that hangs on a report.
func allOf[T any](call func(context.Context, models.Actor, models.ID) ([]T, error)) func(context.Context, models.Actor, *ByID) (models.Page[T], error) {
	return func(ctx context.Context, actor models.Actor, in *ByID) (models.Page[T], error) {
		return whole(call(ctx, actor, in.ID))
	}
}
