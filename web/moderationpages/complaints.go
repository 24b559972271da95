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

// The fields by which a form says which words it showed, and that they no longer matter.
const (
	revisionField = "revision"
	anywayField   = "anyway"
)

func shownRevision(r *page.Request) string {
	if r.Checked(anywayField) {
		return ""
	}
	return r.Form(revisionField)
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
	complaint, err := h.moderation.Complain(r.Context(), r.Actor, moderation.Grievance{TargetRef: target(r), Reason: r.Form("reason"), Revision: shownRevision(r)})
	if err != nil {
		return err
	}
	return r.Done(models.FiledComplaintPath(complaint.ID), "complaint.sent")
}

func (h handlers) showComplaint(r *page.Request) error {
	complaint, err := h.moderation.Complaint(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(filedComplaintPage(complaint))
}

func (h handlers) ownComplaints(r *page.Request) error {
	complaints, err := h.moderation.OwnComplaints(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(ownComplaintsPage(complaints))
}

// judgeComplaint leads to the list, since a verdict that ends the case also ends the juror's right to read it.
func (h handlers) judgeComplaint(r *page.Request) error {
	judgement := moderation.ComplaintJudgement{Verdict: models.Verdict(r.Form("verdict")), Shown: shownRevision(r)}
	if err := h.moderation.JudgeComplaint(r.Context(), r.Actor, r.ID(), judgement); err != nil {
		return err
	}
	return r.Done("/appeals", "appeal.judged")
}

func (h handlers) queue(r *page.Request) error {
	complaints, err := h.moderation.Queue(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(queuePage(complaints))
}

func (h handlers) dismiss(r *page.Request) error {
	if err := h.moderation.DismissAsShown(r.Context(), r.Actor, r.ID(), shownRevision(r)); err != nil {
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
