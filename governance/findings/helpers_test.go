package findings_test

import (
	"testing"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

type scene struct {
	*findings.Service
	community    *Community
	reports      *reports.Service
	descriptions *descriptions.Service
	t            *testing.T
	ada, bea     models.Actor
}

func start(t *testing.T, dialect database.Dialect) scene {
	c := New(t, dialect)
	s := scene{
		Service:      &findings.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy},
		reports:      &reports.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy},
		descriptions: &descriptions.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy},
		community:    c, t: t, ada: c.Founder.Actor(), bea: c.Member("bea_handle").Actor(),
	}
	c.Touch = findings.Touch
	jobs.Handle(c.Jobs, jobs.Records, s.Refresh)
	IgnoreJobs[models.FindingChanged](c)
	IgnoreJobs[models.FederateFinding](c)
	return s
}

var consenting = reports.Filing{Audience: models.AudiencePublic, Shareable: true}

func (s scene) report(author models.Actor, title string, filing reports.Filing) models.ID {
	s.t.Helper()
	filing.Title, filing.System, filing.Observation = title, "ChatGPT", "I never said so."
	return Must(s.reports.File(s.t.Context(), author, filing))(s.t).ID
}

func (s scene) revise(author models.Actor, report models.ID, patch reports.Patch) {
	s.t.Helper()
	Must(s.reports.Revise(s.t.Context(), author, report, patch))(s.t)
}

// publish has bea describe the reports, and does what a passed vote to accept and publish does.
func (s scene) publish(title string, linked ...models.ID) (description, finding models.ID) {
	t := s.t
	t.Helper()
	content := models.DescriptionContent{Title: title, Text: "It infers a diet.", Instead: "Ask first."}
	description = Must(s.descriptions.Write(t.Context(), s.bea, descriptions.Draft{DescriptionContent: content, Reports: linked}))(t).ID
	s.community.Write(func(tx *database.Tx) error {
		version := Must(descriptions.FindVersion(tx, Must(descriptions.Find(tx, s.bea, description))(t).LatestVersionID))(t)
		revisions := Must(findings.FreezeRevisions(tx, s.bea, description, nil))(t)
		if err := s.descriptions.Accept(tx, version); err != nil {
			return err
		}
		return s.Publish(tx, findings.Publication{Description: description, Version: version.ID, Revisions: revisions})
	})
	return description, Must(s.descriptions.Get(t.Context(), s.bea, description))(t).Finding
}

func (s scene) read(id models.ID) findings.Finding {
	s.t.Helper()
	return Must(s.Get(s.t.Context(), id))(s.t)
}
