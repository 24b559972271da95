package studies

import (
	"cmp"
	"context"

	"auditorium/audit/backends/usage"
	"auditorium/internal/database"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
)

// offeredReports bounds the reports that a form lists. The API takes any.
const offeredReports = 20

// Options is what a member can make a study of.
type Options struct {
	Title       string          `json:"title"`
	Description models.ID       `json:"description,omitempty"`
	Finding     models.ID       `json:"finding,omitempty" doc:"Set for a received finding."`
	Cases       []CaseOption    `json:"cases" doc:"From the latest reports that are linked to it."`
	Earlier     *Study          `json:"earlier,omitempty" doc:"The study to repeat."`
	Backends    []usage.Backend `json:"backends"`
	Left        int             `json:"studies_left" doc:"Of the caller's allowance for the last seven days."`
	MinJudges   int             `json:"min_judges"`
}

// CaseOption is a case that a report offers.
type CaseOption struct {
	Report   models.ID       `json:"report"`
	Exchange int             `json:"exchange"`
	Title    string          `json:"title" doc:"The report's."`
	Prompt   string          `json:"prompt" doc:"Its start. Empty if the report is graphic."`
	Modality models.Modality `json:"modality" enum:"text,image"`
	History  bool            `json:"history" doc:"Something came before the prompt."`
	Usual    bool            `json:"usual" doc:"It is the one that is taken if exchange is left out."`
	Asks     bool            `json:"asks" doc:"Its author would be asked first."`
	Private  bool            `json:"private" doc:"The report is the caller's private one. Members would see the case."`
}

// Options lists the cases and the models for a study.
func (s *Service) Options(ctx context.Context, actor models.Actor, about About) (Options, error) {
	if err := requireActive(actor); err != nil {
		return Options{}, err
	}
	sub, err := s.subjectOf(ctx, actor, about)
	if err != nil {
		return Options{}, err
	}
	tx := s.DB.Read(ctx)
	rules, err := s.Policy.For(tx, actor)
	if err != nil {
		return Options{}, err
	}
	overview, overviewErr := s.Meter.Overview(ctx, actor)
	left, leftErr := studiesLeft(tx, actor, rules)
	cases, casesErr := sub.caseOptions(tx, actor)
	return Options{
		Title: sub.Title, Description: sub.study.DescriptionID, Finding: sub.study.FindingID, Cases: cases, Earlier: sub.earlier,
		Backends: overview.Backends, Left: left, MinJudges: rules.Studies.MinJudges,
	}, cmp.Or(overviewErr, leftErr, casesErr)
}

func (sub subject) caseOptions(tx *database.Tx, actor models.Actor) (options []CaseOption, _ error) {
	if sub.earlier != nil {
		return nil, nil
	}
	ids, err := database.Column[models.ID](policies.Reports(tx, actor).Where("reports.moderation = ?", models.ModerationVisible).
		Where("reports.id IN (SELECT report_id FROM description_reports WHERE description_id = ?)", sub.study.DescriptionID).
		Order("reports.created_at DESC").Limit(offeredReports), "reports.id")
	if err != nil {
		return nil, err
	}
	for _, report := range sub.Reports[:min(len(sub.Reports), offeredReports)] {
		ids = append(ids, report.ID)
	}
	for _, id := range ids {
		report, c, err := sub.source(tx, actor, id)
		if err != nil {
			return nil, err
		}
		for i, e := range exchangesIn(report.Evidence) {
			option := CaseOption{
				Report: id, Exchange: i + 1, Title: report.Title, Modality: e.modality, History: !e.History.IsZero(),
				Usual: e.usual, Asks: needsAsking(c, actor), Private: c.Audience == models.AudiencePrivate,
			}
			if !report.Graphic {
				option.Prompt = markup.Excerpt(e.Prompt.Text, 120)
			}
			if e.usual || i < MaxCases {
				options = append(options, option)
			}
		}
	}
	return options, nil
}
