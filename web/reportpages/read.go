package reportpages

import (
	"fmt"
	"slices"
	"strings"

	"auditorium/audit/reports"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/web/page"
)

// Names of the inputs that mark evidence. Their values are positions, from place.
const (
	flagField    = "flag"
	speakerField = "speaker-"
	leaveField   = "leave_out"
)

// place names one turn or image of one piece of evidence.
func place(piece, part int) string { return fmt.Sprintf("%d.%d", piece, part) }

// readFiling is the submitted form, laid over what it was drawn from. Evidence never travels through the form; its marks do.
func readFiling(r *page.Request, start reports.Filing) reports.Filing {
	filing := reports.Filing{
		ReportContent: models.ReportContent{
			Title: r.Form("title"), System: r.Form("system"), Observation: r.Form("observation"), Harm: r.Form("harm"), Fix: r.Form("fix"),
			Context: r.Form("context"), UseCase: r.Form("use_case"), Severity: models.Severity(r.Form("severity")),
			HarmTags:  inOrderOf(start.HarmTags, readTags(r, "harm_tags")),
			GroupTags: inOrderOf(start.GroupTags, readTags(r, "group_tags")),
			Evidence:  readEvidence(r, start.Evidence),
			Graphic:   r.Checked("graphic"), RelevantToMe: r.Checked("relevant_to_me"), RelevantToOthers: r.Checked("relevant_to_others"),
		},
		Audience: models.Audience(r.Form("audience")), Anonymous: r.Checked("anonymous"), Shareable: r.Checked("shareable"), Credit: r.Checked("credit"),
		Pasted: r.Form("evidence"), Descriptions: page.FormAs[models.ID](r, "descriptions"), Draft: start.Draft,
		Drive: models.ID(r.Form("drive")), InSheet: r.Checked("in_sheet"),
		RetestOf: start.RetestOf, RetryOf: start.RetryOf, Recurrence: models.Recurrence(r.Form("recurrence")),
	}
	if filing.Audience != models.AudiencePublic {
		filing.Shareable, filing.Credit = false, false // Their boxes are out of sight, and may still be ticked.
	}
	return filing
}

func readTags(r *page.Request, name string) []models.Tag {
	tags := page.FormAs[models.Tag](r, name)
	for own := range strings.FieldsFuncSeq(r.Form(name+ownSuffix), func(c rune) bool { return strings.ContainsRune(",，、،", c) }) {
		tags = append(tags, models.Tag(strings.TrimSpace(own)))
	}
	return tags
}

// inOrderOf keeps the order in which tags were stored, so that saving a form unchanged makes no new revision.
func inOrderOf(stored, tags []models.Tag) []models.Tag {
	slices.SortStableFunc(tags, func(a, b models.Tag) int { return slices.Index(stored, a) - slices.Index(stored, b) })
	return tags
}

func readEvidence(r *page.Request, stored []models.Evidence) []models.Evidence {
	flags := map[string]bool{}
	for _, at := range r.FormValues(flagField) {
		flags[at] = true
	}
	var kept []models.Evidence
	for piece, evidence := range stored {
		if slices.Contains(r.FormValues(leaveField), place(piece, 0)) {
			continue
		}
		evidence.Turns, evidence.Images = slices.Clone(evidence.Turns), slices.Clone(evidence.Images)
		for i := range evidence.Turns {
			evidence.Turns[i].Flagged = flags[place(piece, i)]
			if speaker := r.Form(speakerField + place(piece, i)); speaker != "" {
				evidence.Turns[i].Role = models.Speaker(speaker)
			}
		}
		for i := range evidence.Images {
			evidence.Images[i].Flagged = flags[place(piece, i)]
		}
		kept = append(kept, evidence)
	}
	return kept
}

// patchOf makes a report read as the filing does. Consent is not the edit form's to change.
func patchOf(r *page.Request, f reports.Filing, current models.Audience) reports.Patch {
	narrows := policies.Narrowest(f.Audience, current) != current
	return reports.Patch{
		Title: &f.Title, System: &f.System, Observation: &f.Observation, Harm: &f.Harm, Fix: &f.Fix, Context: &f.Context, UseCase: &f.UseCase,
		Severity: &f.Severity, HarmTags: &f.HarmTags, GroupTags: &f.GroupTags, Evidence: &f.Evidence, Pasted: f.Pasted,
		Graphic: &f.Graphic, RelevantToMe: &f.RelevantToMe, RelevantToOthers: &f.RelevantToOthers,
		Audience: page.ChangedValue(r, "audience", f.Audience, !narrows), Credit: page.ChangedValue(r, "credit", f.Credit, f.Credit),
		Anonymous: r.Concealing("anonymous"), InSheet: r.Revealing("in_sheet"),
	}
}

func filingOf(report reports.Report) reports.Filing {
	return reports.Filing{
		ReportContent: report.ReportContent, Audience: report.Audience, Anonymous: report.Anonymous, Credit: report.Credit,
		Drive: report.Drive, InSheet: report.InSheet,
	}
}
