package findingpages

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/web/page"
)

func (p Pages) respond(r *page.Request) error {
	draft := responses.Draft{Statement: readStatement(r), Credit: r.Checked("credit")}
	if _, err := p.Responses.Respond(r.Context(), r.Actor, r.ID(), draft); err != nil {
		return err
	}
	return r.Done(responses.Anchor(r.ID()), "response.done")
}

// readStatement reads statementFields.
func readStatement(r *page.Request) models.Statement {
	return models.Statement{Kind: models.ResponseKind(r.Form("kind")), Text: r.Form("text"), Version: r.Form("version")}
}

func responseTitle(ctx context.Context, r findings.Response) string {
	if r.Kind == models.ResponseFixed && r.Version != "" {
		return i18n.T(ctx, "response.fixed_in", "version", r.Version)
	}
	return i18n.E(ctx, "response.kind", r.Kind)
}

func (p Pages) answer(r *page.Request) error {
	_, err := p.Responses.Answer(r.Context(), r.Actor, r.ID(), responses.Answer{Text: r.Form("text")})
	return backToResponses(r, err, "response.answer.done")
}

func (p Pages) retest(r *page.Request) error {
	_, err := p.Responses.Retest(r.Context(), r.Actor, r.ID(), responses.Retest{
		Outcome: models.RetestOutcome(r.Form("outcome")), Text: r.Form("text"), Report: models.ID(r.Form("report")), Shareable: r.Checked("shareable"),
	})
	return backToResponses(r, err, "retest.done")
}

func (p Pages) rule(r *page.Request) error {
	return backToResponses(r, p.Responses.Rule(r.Context(), r.Actor, r.ID(), responses.Ruling{Admit: r.Checked("admit")}), "response.held.done")
}

func (p Pages) withdrawResponse(r *page.Request) error {
	return backToResponses(r, p.Responses.Withdraw(r.Context(), r.Actor, r.ID()), "response.withdraw.done")
}

func (p Pages) withdrawFollowup(r *page.Request) error {
	return backToResponses(r, p.Responses.WithdrawFollowup(r.Context(), r.Actor, r.ID()), "response.withdraw.done")
}

func backToResponses(r *page.Request, err error, done models.Key) error {
	if err != nil {
		return err
	}
	finding, _, _ := strings.Cut(r.Referrer(models.FindingsPath), "?") // The query would open the form again.
	return r.Done(finding+"#responses", done)
}

// toResponse leads from a response's lasting address to its place.
func (p Pages) toResponse(r *page.Request) error {
	finding, err := p.Responses.Locate(r.Context(), r.ID())
	if err != nil {
		return err
	}
	return r.Redirect(responses.Anchor(finding))
}

// showAroundResponse renders the finding of the response that ":id" names.
func (p Pages) showAroundResponse(r *page.Request) error {
	finding, err := p.Responses.Locate(r.Context(), r.ID())
	if err != nil {
		return err
	}
	return p.show(r, finding)
}

// exchanges is a finding's responses as one viewer sees them.
type exchanges struct {
	findings.Finding
	responses.Workroom
}

// ownID is the id here of a response that the viewer wrote, even one that has come back from the finding's origin.
func (e exchanges) ownID(response findings.Response) (models.ID, bool) {
	i := slices.IndexFunc(e.Mine, func(id models.ID) bool { return is(response, id) })
	if i < 0 {
		return "", false
	}
	return e.Mine[i], true
}

// underway is what was sent to the finding's origin, and is not yet shown there.
func (e exchanges) underway() []findings.Response {
	return slices.DeleteFunc(slices.Clone(e.Sent), func(sent findings.Response) bool {
		return slices.ContainsFunc(e.Responses, func(shown findings.Response) bool { return is(shown, sent.ID) })
	})
}

func is(response findings.Response, id models.ID) bool {
	return response.ID == id || strings.HasSuffix(response.Source, models.ResponsePath(id))
}

// followups is what members said to a response: all of it for a member here, and otherwise what travels.
func (e exchanges) followups(response findings.Response) []responses.Followup {
	seen := slices.DeleteFunc(slices.Clone(e.Followups), func(f responses.Followup) bool { return f.Response != response.ID })
	if len(seen) > 0 {
		return seen
	}
	return lists.Map(response.Followups, func(f findings.Followup) responses.Followup {
		return responses.Followup{ID: f.ID, Outcome: f.Outcome, Text: f.Text, Shareable: true, CreatedAt: f.CreatedAt}
	})
}

func (e exchanges) isLatestClaim(claim findings.Response) bool {
	return !slices.ContainsFunc(e.Responses, func(r findings.Response) bool {
		return r.Kind == models.ResponseFixed && r.CreatedAt.After(claim.CreatedAt)
	})
}

// ownRetest is zero if the viewer has not retested the claim.
func (e exchanges) ownRetest(claim findings.Response) responses.Followup {
	if i := slices.IndexFunc(e.Followups, func(f responses.Followup) bool { return f.Mine && f.Response == claim.ID }); i >= 0 {
		return e.Followups[i]
	}
	return responses.Followup{}
}

// SpeakerProposal is the form that asks the community for whom the sender of a response, or a speaker, speaks.
func SpeakerProposal(sender models.ID, developer string) string {
	return "/proposals/new?" + url.Values{"kind": {string(models.RecogniseSpeaker)}, "response": {string(sender)}, "developer": {developer}}.Encode()
}

// developer is for whom a response's sender most likely speaks.
func (e exchanges) developer(response findings.Response) string {
	if response.LetterTo != "" {
		letter := findings.Letter{Developer: response.LetterTo}
		if i := slices.IndexFunc(e.Systems, letter.Concerns); i >= 0 && e.Systems[i].Developer != "" {
			return e.Systems[i].Developer
		}
		return response.LetterTo
	}
	if len(e.Systems) == 0 {
		return ""
	}
	return e.Systems[0].Developer
}

func (e exchanges) waits(response findings.Response) bool {
	return slices.ContainsFunc(e.Held, func(held findings.Response) bool { return held.ID == response.ID })
}

func (e exchanges) progressOf(sent findings.Response) models.ResponseProgress {
	i := slices.IndexFunc(e.Progress, func(p responses.Progress) bool { return p.Response == sent.ID })
	return e.Progress[i].State
}
