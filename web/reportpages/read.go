package reportpages

import (
	"slices"
	"strings"

	"auditorium/audit/reports"
	"auditorium/models"
	"auditorium/web/page"
)

// readFiling is the submitted form, laid over what it was drawn from. Evidence never travels through the form; its marks do.
func readFiling(r *page.Request, start reports.Filing) reports.Filing {
	filing := reports.Filing{
		ReportContent: models.ReportContent{
			Title: r.Form("title"), System: r.Form("system"), Observation: r.Form("observation"), Harm: r.Form("harm"), Fix: r.Form("fix"),
			Context: r.Form("context"), UseCase: r.Form("use_case"), Severity: models.Severity(r.Form("severity")),
			HarmTags:   inOrderOf(start.HarmTags, readTags(r, "harm_tags")),
			GroupTags:  inOrderOf(start.GroupTags, readTags(r, "group_tags")),
			HappenedOn: models.Day(r.Form("happened_on")),
			Graphic:    r.Checked("graphic"), RelevantToMe: r.Checked("relevant_to_me"), RelevantToOthers: r.Checked("relevant_to_others"),
		},
		Audience: models.Audience(r.Form("audience")), Anonymous: r.Checked("anonymous"), Shareable: r.Checked("shareable"), Credit: r.Checked("credit"),
		Pasted: r.Form("evidence"), Descriptions: page.FormAs[models.ID](r, "descriptions"), Draft: start.Draft,
		Drive: models.ID(r.Form("drive")), InSheet: r.Checked("in_sheet"),
		RetestOf: start.RetestOf, RetryOf: start.RetryOf, Recurrence: models.Recurrence(r.Form("recurrence")),
	}
	filing.Evidence, filing.LeftOut = readEvidence(r, start)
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

// patchOf makes a report read as the filing does. Consent is not the edit form's to change.
func patchOf(f reports.Filing) reports.Patch {
	return reports.Patch{
		Title: &f.Title, System: &f.System, Observation: &f.Observation, Harm: &f.Harm, Fix: &f.Fix, Context: &f.Context, UseCase: &f.UseCase,
		Severity: &f.Severity, HarmTags: &f.HarmTags, GroupTags: &f.GroupTags, Evidence: &f.Evidence, Pasted: f.Pasted,
		Graphic: &f.Graphic, RelevantToMe: &f.RelevantToMe, RelevantToOthers: &f.RelevantToOthers,
		Audience: &f.Audience, Credit: &f.Credit, Anonymous: &f.Anonymous, InSheet: &f.InSheet, HappenedOn: &f.HappenedOn,
	}
}

func filingOf(report reports.Report) reports.Filing {
	return reports.Filing{
		ReportContent: report.ReportContent, Audience: report.Audience, Anonymous: report.Anonymous, Credit: report.Credit,
		Drive: report.Drive, InSheet: report.InSheet,
	}
}
