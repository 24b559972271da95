package federationpages

import (
	"slices"

	"github.com/a-h/templ"

	"auditorium/federation/replies"
	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/models"
	"auditorium/web/page"
)

// OutsideReplies is the part of a local finding's page that shows the start of its outside thread.
func OutsideReplies(service *replies.Service) func(*page.Request, findings.Finding) (templ.Component, error) {
	return func(r *page.Request, f findings.Finding) (templ.Component, error) {
		if !f.Origin.Local {
			return nil, nil
		}
		list, err := service.List(r.Context(), f.ID, models.Paging{})
		return threadPanel(f, list), err
	}
}

func (h handlers) thread(r *page.Request) error {
	finding, err := h.findings.Get(r.Context(), r.ID())
	if err != nil {
		return err
	}
	list, err := h.Replies.List(r.Context(), r.ID(), r.Paging())
	if err != nil {
		return err
	}
	return r.Render(threadPage(finding, list))
}

func (h handlers) review(r *page.Request) error {
	state := replies.State(r.Query("state"))
	if !slices.Contains(replies.States(), state) {
		state = replies.StateHeld
	}
	list, err := h.Replies.Review(r.Context(), r.Actor, state, r.Paging())
	if err != nil {
		return err
	}
	var held models.Page[responses.HeldResponse]
	if state == replies.StateHeld {
		if held, err = h.Replies.Responses.Held(r.Context(), r.Actor, models.Paging{}); err != nil {
			return err
		}
	}
	return r.Render(reviewPage(state, list, held.Items))
}

func (h handlers) decide(r *page.Request) error {
	state := replies.State(r.Form("state"))
	if err := h.Replies.Decide(r.Context(), r.Actor, r.ID(), replies.Decision{State: state, Digest: r.Form("digest")}); err != nil {
		return err
	}
	return r.DoneWith(r.Referrer(models.HeldRepliesPath), models.Named("outside.now", state))
}

func (h handlers) recognitionForm(r *page.Request) error {
	reply, err := h.Replies.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(recognitionPage(reply))
}

func (h handlers) recognise(r *page.Request) error {
	reply, err := h.Replies.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	reading := replies.Reading{Kind: models.ResponseKind(r.Form("kind")), Version: r.Form("version"), Digest: r.Form("digest")}
	if err := h.Replies.Recognise(r.Context(), r.Actor, reply.ID, reading); err != nil {
		return err
	}
	return r.Done(models.FindingPath(reply.Finding)+"#responses", "outside.recognised")
}

// answerTo is whom a reply answers, if that reply is among those in hand.
func answerTo(reply replies.Reply, among []replies.Reply) (replies.Reply, bool) {
	i := slices.IndexFunc(among, func(other replies.Reply) bool { return other.ID == reply.Parent })
	if i < 0 {
		return replies.Reply{}, false
	}
	return among[i], true
}
