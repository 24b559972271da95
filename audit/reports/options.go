package reports

import (
	"context"
	"slices"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Options is what the charter and the catalogue offer someone who is writing a report.
type Options struct {
	Audiences       []models.Audience     `json:"audiences" doc:"Those that the charter allows."`
	DefaultAudience models.Audience       `json:"default_audience"`
	Required        []charter.ReportField `json:"required" doc:"Extra fields that a report needs unless it is private."`
	Systems         []catalog.System      `json:"systems"`
	Harms           []catalog.Theme       `json:"harms"`
	Groups          []models.Tag          `json:"groups"`
	Likely          LikelyTags            `json:"-"`
}

// Options is the same for everyone, but for the likely tags.
func (s *Service) Options(ctx context.Context, actor models.Actor) (Options, error) {
	tx := s.DB.Read(ctx)
	rules, err := s.Policy.For(tx, actor)
	if err != nil {
		return Options{}, err
	}
	likely, err := likelyTags(tx, actor)
	return Options{
		Audiences:       slices.DeleteFunc(models.Audiences(), func(a models.Audience) bool { return wider(a, rules.Content.WidestAudience) }),
		DefaultAudience: rules.Content.DefaultAudience, Required: slices.Clone(rules.Content.RequiredFields),
		Systems: catalog.Systems(), Harms: catalog.Themes(), Groups: catalog.Groups(), Likely: likely,
	}, err
}

// MayFile is the refusal that File would give the actor whatever they wrote, so that a page can give it before they write.
func (s *Service) MayFile(ctx context.Context, actor models.Actor) error {
	_, err := s.Policy.Authorize(s.DB.Read(ctx), actor, charter.FileReport, policies.Subject{})
	return err
}

// MayImport reports whether a page should offer the actor to import a spreadsheet.
func (s *Service) MayImport(ctx context.Context, actor models.Actor) bool {
	return s.Policy.Allows(s.DB.Read(ctx), actor, charter.ImportReports, policies.Subject{})
}

// Subject is a report as the charter's rules see it.
func Subject(report models.Report) policies.Subject {
	return policies.Subject{Audience: report.Audience, Author: report.AuthorID}
}

// Latest is the current wording of a report that came through a scope.
func Latest(tx *database.Tx, report models.Report) (models.ReportRevision, error) {
	return database.One[models.ReportRevision](tx.Where("id = ?", report.RevisionID))
}
