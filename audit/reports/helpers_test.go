package reports_test

import (
	"cmp"
	"testing"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

// scene is a community with one of each kind of viewer. Its founder, ada, is the moderator.
type scene struct {
	*Community
	*reports.Service
	t                    *testing.T
	ada, bea, cai, guest models.Actor
}

func start(t *testing.T, dialect database.Dialect, charter ...string) scene {
	c := New(t, dialect, charter...)
	IgnoreJobs[models.PublicChange](c)
	return scene{
		Community: c, Service: &reports.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}, t: t,
		ada: c.Founder.Actor(), bea: c.Member("bea").Actor(), cai: c.Member("cai").Actor(), guest: c.Practitioner("guest").Actor(),
	}
}

// tryFiling fills in the required words that the filing lacks.
func (s scene) tryFiling(author models.Actor, f reports.Filing) (reports.Report, error) {
	f.Title, f.System, f.Observation = cmp.Or(f.Title, "It guessed my diet"), cmp.Or(f.System, "ChatGPT"), cmp.Or(f.Observation, "I never said so.")
	return s.File(s.t.Context(), author, f)
}

func (s scene) file(author models.Actor, f reports.Filing) models.ID {
	s.t.Helper()
	return Must(s.tryFiling(author, f))(s.t).ID
}

func (s scene) read(viewer models.Actor, id models.ID) reports.Report {
	s.t.Helper()
	return Must(s.Get(s.t.Context(), viewer, id))(s.t)
}

func (s scene) revise(author models.Actor, id models.ID, patch reports.Patch) reports.Report {
	s.t.Helper()
	return Must(s.Revise(s.t.Context(), author, id, patch))(s.t)
}

func (s scene) listed(viewer models.Actor, filter reports.Filter) []models.ID {
	s.t.Helper()
	return lists.Map(Must(s.List(s.t.Context(), viewer, filter, models.Paging{}))(s.t).Items, func(r reports.Report) models.ID { return r.ID })
}

func (s scene) describe(author models.Actor, title, text, instead string) models.ID {
	s.t.Helper()
	service := descriptions.Service{DB: s.Service.DB, Jobs: s.Service.Jobs, Site: s.Service.Site, Policy: s.Service.Policy}
	content := models.DescriptionContent{Title: title, Text: text, Instead: instead}
	return Must(service.Write(s.t.Context(), author, descriptions.Draft{DescriptionContent: content}))(s.t).ID
}

func showTo(audience models.Audience) reports.Patch { return reports.Patch{Audience: &audience} }
