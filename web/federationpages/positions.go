package federationpages

import (
	"github.com/a-h/templ"

	"auditorium/federation/positions"
	"auditorium/governance/findings"
	"auditorium/models"
	"auditorium/web/page"
)

// Communities is the part of a finding's page that shows where it came from, and what communities have made of it.
func Communities(service *positions.Service) func(*page.Request, findings.Finding) (templ.Component, error) {
	return func(r *page.Request, f findings.Finding) (templ.Component, error) {
		network, err := service.Network(r.Context(), r.Actor, f.ID)
		if err != nil || f.Origin.Local && network.BasedOn == nil && len(network.Communities) == 0 {
			return nil, err
		}
		return communitiesPanel(f, network), nil
	}
}

// Provenance is the part of a description's page that says which finding it was taken up from, if any.
func Provenance(service *positions.Service) func(*page.Request, models.ID) (templ.Component, error) {
	return func(r *page.Request, description models.ID) (templ.Component, error) {
		source, err := service.Source(r.Context(), r.Actor, description)
		if source == nil {
			return nil, err
		}
		return basedOn(*source), err
	}
}

func (h handlers) takeUpForm(r *page.Request) error {
	finding, err := h.findings.Get(r.Context(), r.ID())
	if err != nil {
		return err
	}
	if finding.Origin.Local {
		return models.Conflict(models.Msg("uptake.error.own_finding"))
	}
	position := models.Position(r.Query("position"))
	if position != models.PositionVaried && position != models.PositionDisputed {
		position = models.PositionAccepted
	}
	return r.Render(takeUpPage(finding, position))
}

func (h handlers) takeUp(r *page.Request) error {
	draft := positions.Draft{Position: models.Position(r.Form("position")), Title: r.Form("title"), Text: r.Form("text"), Anonymous: r.Checked("anonymous")}
	if draft.Position != models.PositionAccepted {
		draft.Instead = new(r.Form("instead"))
	}
	description, err := h.Positions.TakeUp(r.Context(), r.Actor, r.ID(), draft)
	if err != nil {
		return err
	}
	return r.Done(models.DescriptionPath(description.ID), "uptake.done")
}

// tally reads "Accepted by 3 communities, varied by 1, disputed by 1", without the positions that nobody took.
func tally(network positions.Network) (parts []models.Message) {
	for i, count := range []int{network.Accepted, network.Varied, network.Disputed} {
		prefix := models.Key("uptake.tally.then")
		if len(parts) == 0 {
			prefix = "uptake.tally.first"
		}
		if count > 0 {
			parts = append(parts, models.Named(prefix, models.Positions()[i]).Count(count))
		}
	}
	return parts
}
