// Package proposalpages is where members open votes, cast ballots, discuss them and recount them.
package proposalpages

import (
	"github.com/a-h/templ"

	"auditorium/governance/dissent"
	"auditorium/governance/findings"
	"auditorium/governance/members"
	"auditorium/governance/proposals"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

const (
	listPath = "/proposals"
	newPath  = "/proposals/new"
)

// Pages is what the pages are made from.
type Pages struct {
	Proposals *proposals.Service
	Findings  *findings.Service
	Dissent   *dissent.Service
	Members   *members.Service
	Charter   CharterPages
	// Translations draws those of one version of a description.
	Translations func(r *page.Request, description models.ID, version int) (templ.Component, error)
}

// Mount adds the pages.
func Mount(router *page.Router, p Pages) {
	router.Get(listPath, page.SignedIn(p.list))
	router.Get(newPath, page.SignedIn(p.form))
	router.PostFrom(listPath, p.propose, p.form)
	router.Post("/me/step-down", p.stepDown)

	router.Get("/proposals/:id", page.SignedIn(p.show))
	router.PostFrom("/proposals/:id/ballot", p.cast, p.show)
	router.PostFrom("/proposals/:id/candidacy", p.stand, p.show)
	router.PostFrom("/proposals/:id/withdraw", p.withdraw, p.show)
	router.Get("/proposals/:id/recount", page.SignedIn(p.recount))
	router.Get("/proposals/:id/ballots", page.SignedIn(p.download))

	router.PostFrom("/proposals/:id/remarks", p.discuss, p.show)
	router.PostFrom("/proposals/:id/outcome", p.conclude, p.show)
	router.PostFrom("/remarks/:id", p.reword, p.showRemark)
	router.Post("/remarks/:id/withdraw", p.retract)
}

func (p Pages) list(r *page.Request) error {
	filter := proposals.Filter{
		State: models.ProposalState(r.Query("state")), Kind: models.ProposalKind(r.Query("kind")), Subject: models.ID(r.Query("subject")),
		Closed: r.Query("closed") == ui.Checked, Unanswered: r.Query("unanswered") == ui.Checked,
	}
	found, err := p.Proposals.List(r.Context(), r.Actor, filter, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(listPage(filter, found))
}

func (p Pages) stepDown(r *page.Request) error {
	if err := p.Members.StepDown(r.Context(), r.Actor, members.Resignation{Confirm: r.Checked("confirm")}); err != nil {
		return err
	}
	return r.Done(listPath, "office.stepped_down")
}

// underVotes makes p one of the pages under the list of votes.
func underVotes(p ui.Page) ui.Page {
	p.Section = "/community"
	if p.Back.URL == "" {
		p.Back = ui.Link{Label: "proposal.list", URL: listPath}
	}
	return p
}
