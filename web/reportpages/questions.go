package reportpages

import (
	"cmp"
	"context"
	"slices"

	"auditorium/audit/catalog"
	"auditorium/audit/drives"
	"auditorium/audit/reports"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
	"auditorium/web/ui"
)

// form is a report being written or edited.
type form struct {
	reports.Filing
	options reports.Options
	drives  []drives.Drive
	similar []reports.Match
	// original is the report that this one tried again, if any.
	original reports.Report
	// stored is the stamp of the draft, before the form filled in what it lacks.
	stored models.Stamp
}

func (f form) frame() ui.Page {
	frame := ui.Page{Title: "report.new", Lede: "report.new.lede", Back: backToList()}
	if f.RetryOf != "" {
		frame = ui.Page{Title: "report.retry", Lede: "report.retry.lede", Back: ui.Link{Text: f.original.Title, URL: models.ReportPath(f.RetryOf)}}
	}
	if len(f.options.Required) > 0 {
		frame.Lede = "report.new.lede.charter"
	}
	return frame
}

// needs reports whether the charter asks for any of the fields.
func (f form) needs(fields ...charter.ReportField) bool {
	return slices.ContainsFunc(fields, func(field charter.ReportField) bool { return slices.Contains(f.options.Required, field) })
}

// field is a question that is optional unless the charter asks for it.
func (f form) field(name, value string) ui.Field {
	label := models.Key("report.field." + name)
	return ui.Field{Name: name, Label: label, Hint: label + ".hint", Value: value, Rows: 3, Optional: !f.needs(charter.ReportField(name))}
}

// hasDetail reports whether the folded questions hold an answer, or need one.
func (f form) hasDetail() bool {
	return f.HappenedOn != "" || f.UseCase != "" || f.Context != "" || f.Severity != "" || f.RelevantToMe || f.RelevantToOthers || f.needs("use_case", "severity")
}

func (f form) hasTags() bool {
	return len(f.HarmTags)+len(f.GroupTags) > 0 || f.needs("harm_tags", "group_tags")
}

// touched reports whether a refused form had an answer, or a problem, in any of the fields.
func touched(ctx context.Context, fields []string) bool {
	visit := ui.Current(ctx)
	return visit.Refusal != nil && slices.ContainsFunc(fields, func(name string) bool {
		return visit.Typed.Get(name) != "" || slices.ContainsFunc(visit.Refusal.Fields, func(p models.FieldError) bool { return p.Field == name })
	})
}

// keepWithinOriginal offers a second try of someone else's prompts no wider audience than they chose.
func (f *form) keepWithinOriginal() {
	if f.RetryOf == "" || f.original.Mine {
		return
	}
	f.Audience = policies.Narrowest(f.Audience, f.original.Audience)
	f.options.Audiences = slices.DeleteFunc(f.options.Audiences, func(a models.Audience) bool { return policies.Narrowest(a, f.original.Audience) != a })
}

// audiences keeps the report's own among the choices, though the charter may since have ruled it out for new ones.
func (f form) audiences() []ui.Choice {
	audiences := f.options.Audiences
	if !slices.Contains(audiences, f.Audience) {
		audiences = models.Audiences()
	}
	return ui.ExplainedChoices("report.audience", audiences)
}

func (f form) mayConsent() bool { return slices.Contains(f.options.Audiences, models.AudiencePublic) }

// suitsADrive is also true of a report that comes from the workbench about the system of a running drive.
func (f form) suitsADrive() bool {
	return f.Drive != "" || f.System != "" && slices.ContainsFunc(f.drives, func(d drives.Drive) bool {
		return catalog.Resolve(d.System).ID == catalog.Resolve(f.System).ID
	})
}

func (f form) driveChoices(ctx context.Context) []ui.Choice {
	choices := []ui.Choice{{Label: "report.field.drive.none"}}
	for _, drive := range f.drives {
		choices = append(choices, ui.Choice{Value: string(drive.ID), Text: DriveTitle(ctx, drive)})
	}
	return choices
}

// DriveTitle has words for a drive whose own went with its organiser's account.
func DriveTitle(ctx context.Context, drive drives.Drive) string {
	return cmp.Or(drive.Title, i18n.T(ctx, "drive.untitled"))
}
