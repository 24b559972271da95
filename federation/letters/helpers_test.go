package letters_test

import (
	"path"
	"testing"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/federation/letters"
	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/mail"
	"auditorium/internal/mail/mailtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

type scene struct {
	*letters.Service
	community *Community
	smtp      *mailtest.Server
	t         *testing.T
	ada       models.Actor
	finding   models.ID
}

func start(t *testing.T, dialect database.Dialect) scene {
	c, smtp := New(t, dialect), mailtest.Start(t)
	found := &findings.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}
	s := scene{community: c, smtp: smtp, t: t, ada: c.Founder.Actor(), Service: &letters.Service{
		DB: c.DB, Site: c.Site, Policy: c.Policy, Findings: found,
		Responses: &responses.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy, Findings: found},
		Mail:      &mail.Service{Jobs: c.Jobs, Sender: Must(mail.NewSender(smtp.Settings))(t)},
	}}
	IgnoreJobs[models.PublicChange](c)
	IgnoreJobs[models.FindingChanged](c)
	IgnoreJobs[models.FederateFinding](c)
	s.finding = s.publish()
	return s
}

// publish does what a passed vote does, for a description with one report. Each of the member's own texts says "mine".
func (s scene) publish() models.ID {
	t, c := s.t, s.community
	described := &descriptions.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}
	report := Must((&reports.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}).File(t.Context(), s.ada, reports.Filing{
		Audience: models.AudiencePublic, Shareable: true,
		ReportContent: models.ReportContent{Title: "mine", System: "ChatGPT mine", Observation: "mine"},
	}))(t)
	description := Must(described.Write(t.Context(), s.ada, descriptions.Draft{
		Reports: []models.ID{report.ID}, DescriptionContent: models.DescriptionContent{Title: "It guesses a diet", Text: "From a name.", Instead: "Ask first."},
	}))(t).ID
	c.Write(func(tx *database.Tx) error {
		version := Must(descriptions.FindVersion(tx, Must(descriptions.Find(tx, s.ada, description))(t).LatestVersionID))(t)
		revisions := Must(findings.FreezeRevisions(tx, s.ada, description, nil))(t)
		if err := described.Accept(tx, version); err != nil {
			return err
		}
		return s.Findings.Publish(tx, findings.Publication{Description: description, Version: version.ID, Revisions: revisions})
	})
	return Must(described.Get(t.Context(), s.ada, description))(t).Finding
}

func (s scene) try(address string) (letters.Written, error) {
	return s.Write(s.t.Context(), s.ada, s.finding, letters.Recipient{Developer: "OpenAI", Address: address})
}

func (s scene) write(address string) (letter letters.Written, secret string) {
	s.t.Helper()
	letter = Must(s.try(address))(s.t)
	return letter, path.Base(letter.ReplyURL)
}

func (s scene) public() findings.Finding {
	s.t.Helper()
	return Must(s.Findings.Get(s.t.Context(), s.finding))(s.t)
}

var fixed = models.Statement{Kind: models.ResponseFixed, Version: "2.1"}
