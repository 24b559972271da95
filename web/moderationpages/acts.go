package moderationpages

import (
	"auditorium/governance/moderation"
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) acts(r *page.Request) error {
	acts, err := h.moderation.List(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(actsPage(acts))
}

func (h handlers) concerning(r *page.Request) error {
	acts, err := h.moderation.Concerning(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	complaints, err := h.moderation.OwnComplaints(r.Context(), r.Actor, models.Paging{})
	if err != nil {
		return err
	}
	return r.Render(appealsPage(acts, complaints))
}

func (h handlers) show(r *page.Request) error {
	act, err := h.moderation.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(actPage(act))
}

func (h handlers) act(r *page.Request) error {
	act, err := h.moderation.Act(r.Context(), r.Actor, moderation.Ruling{
		Kind: models.ActKind(r.Form("kind")), TargetRef: target(r), Reason: r.Form("reason"), Revision: shownRevision(r),
	})
	return done(r, "moderation.done", act, err)
}

func (h handlers) lift(r *page.Request) error {
	act, err := h.moderation.LiftAsShown(r.Context(), r.Actor, r.ID(), shownRevision(r))
	return done(r, "moderation.lifted", act, err)
}

func (h handlers) purge(r *page.Request) error {
	act, err := h.moderation.Purge(r.Context(), r.Actor, r.ID())
	return done(r, "moderation.purged", act, err)
}

func (h handlers) appeal(r *page.Request) error {
	act, err := h.moderation.Appeal(r.Context(), r.Actor, r.ID(), moderation.Plea{Statement: r.Form("statement")})
	return done(r, "appeal.made", act, err)
}

// judge leads to the list, since a verdict that ends the appeal also ends the juror's right to read it.
func (h handlers) judge(r *page.Request) error {
	if _, err := h.moderation.Judge(r.Context(), r.Actor, r.ID(), moderation.Judgement{Verdict: models.Verdict(r.Form("verdict")), Shown: shownRevision(r)}); err != nil {
		return err
	}
	return r.Done("/appeals", "appeal.judged")
}

func done(r *page.Request, confirmation models.Key, act moderation.Act, err error) error {
	if err != nil {
		return err
	}
	return r.Done(models.ActPath(act.ID), confirmation)
}
