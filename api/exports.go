package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"auditorium/federation/exports"
	"auditorium/governance/findings"
	"auditorium/models"
)

// InFormat is the input of an export.
type InFormat struct {
	Format exports.Format `query:"format" doc:"promptfoo_graded, inspect_task, promptfoo, inspect, avid, flare or csv; or, for a citation, bibtex, csl or citation (plain text)."`
}

// Exports adds the operations that turn findings into files for other tools.
func (s *Server) Exports(service *findings.Service) {
	type one struct {
		ByID
		InFormat
	}
	type set struct {
		findings.Filter
		ChangedAfter time.Time `query:"changed_after" doc:"Only those that arrived or changed after this, such as the desk's seen."`
		InFormat
	}
	type incidentLink struct {
		URL string `json:"url"`
	}
	register(s, get("/findings/{id}/export", "Export a finding"), func(ctx context.Context, _ models.Actor, in *one) (*huma.StreamResponse, error) {
		finding, err := service.Whole(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		return s.sendExport(exports.One(in.Format, finding))
	})
	register(s, get("/findings/export", "Export every finding that passes a filter"), func(ctx context.Context, _ models.Actor, in *set) (*huma.StreamResponse, error) {
		all, err := service.AllChangedAfter(ctx, in.Filter, in.ChangedAfter)
		if err != nil {
			return nil, err
		}
		return s.sendExport(exports.Set(in.Format, all))
	})
	handle(s, get("/findings/{id}/incident-link", "Get a link that fills in the AI Incident Database's form"),
		func(ctx context.Context, _ models.Actor, in *ByID) (incidentLink, error) {
			finding, err := service.Get(ctx, in.ID)
			return incidentLink{exports.IncidentLink(finding, service.DB.Now())}, err
		})
}

func (s *Server) sendExport(file exports.File, err error) (*huma.StreamResponse, error) {
	if err != nil {
		return nil, err
	}
	return s.download(file.Name, file.MediaType, file.Write), nil
}
