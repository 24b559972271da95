package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"auditorium/audit/studies"
	"auditorium/federation/exports"
	"auditorium/governance/findings"
	"auditorium/models"
)

// Studies adds the operations on studies.
func (s *Server) Studies(service *studies.Service, found *findings.Service) {
	type listing struct {
		studies.Filter
		models.Paging
	}
	type onCase struct {
		ByID
		Case models.ID `path:"case"`
	}
	type judgement struct {
		ByID
		Reply models.ID `path:"reply"`
		Body  studies.Answer
	}
	type next struct {
		Status int
		Body   *studies.Task
	}
	handle(s, create("/studies", "Start a study"), body(service.Start))
	handle(s, get("/studies", "List studies, abandoned ones too"), func(ctx context.Context, actor models.Actor, in *listing) (models.Page[studies.Study], error) {
		return service.List(ctx, actor, in.Filter, in.Paging)
	})
	handle(s, get("/studies/options", "List the cases and models that a study could use"), func(ctx context.Context, actor models.Actor, in *studies.About) (studies.Options, error) {
		return service.Options(ctx, actor, *in)
	})
	handle(s, get("/studies/{id}", "Read a study, with its progress or its result"), byID(service.Get))
	handle(s, post("/studies/{id}/cancel", "Abandon your study"), byID(service.Abandon))
	act(s, put("/studies/{id}/cases/{case}/consent", "Let a study use your case"), func(ctx context.Context, actor models.Actor, in *onCase) error {
		return service.Agree(ctx, actor, in.ID, in.Case)
	})
	act(s, remove("/studies/{id}/cases/{case}", "Refuse or take back your case"), func(ctx context.Context, actor models.Actor, in *onCase) error {
		return service.WithdrawCase(ctx, actor, in.ID, in.Case)
	})
	handle(s, get("/studies/{id}/errands", "List what a study needs collected by hand"), func(ctx context.Context, actor models.Actor, in *ByID) (models.Page[studies.Errand], error) {
		return whole(service.Errands(ctx, actor, in.ID))
	})
	handle(s, create("/studies/{id}/replies", "Add a reply that you collected by hand"), idAndBody(service.Collect))
	register(s, get("/studies/{id}/next", "Get a reply to judge, or 204 if none is left for you"), func(ctx context.Context, actor models.Actor, in *ByID) (*next, error) {
		task, err := service.Next(ctx, actor, in.ID)
		if task == nil {
			return &next{Status: http.StatusNoContent}, err
		}
		return &next{Status: http.StatusOK, Body: task}, err
	})
	handle(s, put("/studies/{id}/replies/{reply}/judgement", "Judge a reply"), func(ctx context.Context, actor models.Actor, in *judgement) (studies.Answer, error) {
		return service.Judge(ctx, actor, in.ID, in.Reply, in.Body)
	})
	handle(s, get("/studies/{id}/replies", "List a closed study's judged replies"), func(ctx context.Context, actor models.Actor, in *pageOf) (models.Page[studies.Reply], error) {
		return service.Replies(ctx, actor, in.ID, in.Paging)
	})
	register(s, get("/studies/{id}/export", "Export a published study's judged replies as a labelled set"), func(ctx context.Context, _ models.Actor, in *ByID) (*huma.StreamResponse, error) {
		set, err := service.Labelled(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		finding, err := found.Outline(ctx, set.Finding)
		return s.sendExport(exports.Labelled(finding, set, service.Site), err)
	})
}
