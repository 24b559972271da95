package members_test

import (
	"testing"
	"time"

	"auditorium/audit/reports"
	"auditorium/governance/members"
	"auditorium/governance/motions"
	"auditorium/governance/proposals"
	"auditorium/internal/accounts"
	"auditorium/internal/mail"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

const day = 24 * time.Hour

type scene struct {
	*members.Service
	community *Community
	reports   *reports.Service
	t         *testing.T
}

func start(t *testing.T, c *Community) scene {
	votes := &proposals.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy, Kinds: map[models.ProposalKind]proposals.Kind{
		models.AdmitMember: motions.AdmitMember{Policy: c.Policy},
	}}
	IgnoreJobs[models.PublicChange](c)
	return scene{
		Service:   &members.Service{DB: c.DB, Site: c.Site, Policy: c.Policy, Accounts: accounts.New(c.DB, c.Site, mail.Mailboxes{}), Proposals: votes},
		reports:   &reports.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy},
		community: c, t: t,
	}
}

func newcomer(handle string) members.Newcomer {
	return members.Newcomer{Handle: handle, Password: "correct horse battery"}
}

func (s scene) report(author Person, title string, filing reports.Filing) models.ID {
	s.t.Helper()
	filing.Title, filing.System, filing.Observation = title, "ChatGPT", "I never said so."
	return Must(s.reports.File(s.t.Context(), author.Actor(), filing))(s.t).ID
}

func (s scene) sees(viewer Person, report models.ID) bool {
	s.t.Helper()
	err := Err(s.reports.Get(s.t.Context(), viewer.Actor(), report))
	if err != nil {
		Refused(s.t, err, models.KindNotFound)
	}
	return err == nil
}
