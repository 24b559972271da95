package reports

import (
	"slices"
	"time"

	"auditorium/audit/catalog"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

const maxEvidence = 24

// checkContent returns the content as it will be stored.
func checkContent(p *models.Problems, c models.ReportContent) models.ReportContent {
	c.Title = p.Required("title", c.Title, models.MaxTitle)
	c.System = p.Required("system", c.System, models.MaxTitle)
	c.Observation = p.Required("observation", c.Observation, models.MaxText)
	c.Harm = p.Optional("harm", c.Harm, models.MaxText)
	c.Fix = p.Optional("fix", c.Fix, models.MaxText)
	c.Context = p.Optional("context", c.Context, models.MaxText)
	c.UseCase = p.Optional("use_case", c.UseCase, models.MaxText)
	c.Severity = catalog.CheckSeverity(p, c.Severity)
	c.HarmTags = catalog.CheckTags(p, "harm_tags", c.HarmTags)
	c.GroupTags = catalog.CheckTags(p, "group_tags", c.GroupTags)
	if len(c.Evidence) > maxEvidence {
		p.Add("evidence", models.Msg("error.too_many").Int("limit", maxEvidence))
		return c
	}
	for _, evidence := range c.Evidence {
		checkEvidence(p, evidence)
	}
	return c
}

// checkHappenedOn allows tomorrow, which in the east has already begun.
func checkHappenedOn(p *models.Problems, c *models.ReportContent, now time.Time) {
	if c.HappenedOn == "" {
		return
	}
	start, ok := p.Day("happened_on", c.HappenedOn)
	if ok && start.After(now.AddDate(0, 0, 1)) {
		p.Add("happened_on", models.Msg("report.error.future"))
	}
	c.HappenedOn = models.DayOf(start)
}

func checkEvidence(p *models.Problems, evidence models.Evidence) {
	models.OneOf(p, "evidence", evidence.Kind, []models.EvidenceKind{models.EvidenceConversation, models.EvidenceImages})
	if evidence.Kind == models.EvidenceImages {
		// A prompt alone is evidence too: it records a model's refusal to draw it.
		if len(evidence.Turns) > 0 || len(evidence.Images) == 0 && evidence.Prompt == "" {
			p.Add("evidence", models.Msg("report.error.images"))
			return
		}
	} else if len(evidence.Turns) == 0 || len(evidence.Turns) > models.MaxTurns || len(evidence.Images) > 0 {
		p.Add("evidence", models.Msg("report.error.turns").Int("limit", models.MaxTurns))
		return
	}
	for _, turn := range evidence.Turns {
		models.OneOf(p, "evidence", turn.Role, models.Speakers())
		p.Verbatim("evidence", turn.Text, models.MaxTurn)
	}
	p.Verbatim("evidence", evidence.Prompt, models.MaxText)
	p.Verbatim("evidence", evidence.Model, models.MaxTitle)
	if len(evidence.Context) > models.MaxTurns {
		p.Add("evidence", models.Msg("error.too_many").Int("limit", models.MaxTurns))
		return
	}
	for _, context := range evidence.Context {
		p.Verbatim("evidence", context, models.MaxText)
	}
}

func checkSharing(p *models.Problems, report models.Report) {
	models.OneOf(p, "audience", report.Audience, models.Audiences())
	if report.Shareable && report.Audience != models.AudiencePublic {
		p.Add("shareable", models.Msg("report.error.shareable_needs_public"))
	}
}

// checkRequired asks for the charter's extra fields. A private report is nobody else's business, and needs none.
// A linked description says why it harms and what to do instead.
func checkRequired(p *models.Problems, rules *policies.Rules, report models.Report, c models.ReportContent, described bool) {
	if report.Audience == models.AudiencePrivate {
		return
	}
	filled := map[charter.ReportField]bool{
		"harm": c.Harm != "" || described, "fix": c.Fix != "" || described, "use_case": c.UseCase != "", "severity": c.Severity != "",
		"harm_tags": len(c.HarmTags) > 0, "group_tags": len(c.GroupTags) > 0, "evidence": len(c.Evidence) > 0,
	}
	for _, field := range rules.Content.RequiredFields {
		if !filled[field] {
			p.Add(string(field), Requirement(field))
		}
	}
}

// Requirement says that the charter asks for a field.
func Requirement(field charter.ReportField) models.Message {
	return models.Msg("report.error.charter_requires").Phrase("field", models.Named("report.required", field))
}

func checkWidth(rules *policies.Rules, audience models.Audience) error {
	if wider(audience, rules.Content.WidestAudience) {
		return rules.Refusal(models.Msg("report.rule.members_at_most"))
	}
	return nil
}

func wider(a, b models.Audience) bool {
	return slices.Index(models.Audiences(), a) > slices.Index(models.Audiences(), b)
}
