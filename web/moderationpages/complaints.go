package moderationpages

import (
	"auditorium/governance/moderation"
	"auditorium/models"
	"auditorium/web/page"
)

// target is what the page is about, which its forms repeat.
func target(r *page.Request) models.TargetRef {
	if kind := r.Form("target_kind"); kind != "" {
		return models.TargetRef{TargetKind: models.TargetKind(kind), TargetID: models.ID(r.Form("target"))}
	}
	return models.TargetRef{TargetKind: models.TargetKind(r.Query("kind")), TargetID: models.ID(r.Query("id"))}
}

func (h handlers) complaintForm(r *page.Request) error {
	content, err := h.moderation.Content(r.Context(), r.Actor, target(r))
	if err != nil {
		return err
	}
	if r.Actor.IsModerator() {
		return r.Render(rulingPage(content))
	}
	return r.Render(complaintPage(content))
}

func (h handlers) complain(r *page.Request) error {
	complaint, err := h.moderation.Complain(r.Context(), r.Actor, moderation.Grievance{TargetRef: target(r), Reason: r.Form("reason")})
	if err != nil {
		return err
	}
	return r.Done(complaint.Content.Path, "complaint.sent")
}

func (h handlers) queue(r *page.Request) error {
	complaints, err := h.moderation.Queue(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(queuePage(complaints))
}

func (h handlers) dismiss(r *page.Request) error {
	if err := h.moderation.Dismiss(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/moderation", "moderation.dismissed")
}

func (h handlers) mergeForm(r *page.Request) error {
	names, err := h.moderation.Names(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(mergePage(names))
}

func (h handlers) merge(r *page.Request) error {
	act, err := h.moderation.Merge(r.Context(), r.Actor, moderation.Merger{
		Kind: models.MergeKind(r.Form("kind")), Duplicate: r.Form("duplicate"), Original: r.Form("original"), Reason: r.Form("reason"),
	})
	return done(r, "moderation.done", act, err)
}
