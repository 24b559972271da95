package studies

import (
	"cmp"
	"slices"
	"strings"

	"auditorium/audit/reports"
	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// CaseRequest names a case in a report, or writes one out.
type CaseRequest struct {
	Report   models.ID `json:"report,omitempty" doc:"Yours, a public one, one of the received finding's, or one whose author is then asked."`
	Exchange int       `json:"exchange,omitempty" doc:"Which of the report's flagged exchanges, from 1. By default the last in the first conversation that has any."`
	models.History
	Prompt    string `json:"prompt,omitempty" doc:"In place of report: the last message of a case that you write, or an image prompt."`
	Shareable bool   `json:"shareable,omitempty" doc:"Let a written case, and the replies to it, go with the finding."`
}

// exchange is a case that some evidence offers.
type exchange struct {
	models.Exchange
	modality models.Modality
	// usual marks the one that is taken when none is named.
	usual bool
}

func exchangesIn(evidence []models.Evidence) []exchange {
	var all []exchange
	usual, flagged := 0, false
	for _, piece := range evidence {
		modality, found := models.ModalityText, piece.Exchanges()
		if piece.Kind == models.EvidenceImages {
			modality = models.ModalityImage
		}
		marked := slices.ContainsFunc(piece.Turns, func(t models.Turn) bool { return t.Flagged }) ||
			slices.ContainsFunc(piece.Images, func(p models.Picture) bool { return p.Flagged })
		for _, e := range found {
			all = append(all, exchange{Exchange: e, modality: modality})
		}
		if marked && !flagged && len(found) > 0 {
			usual, flagged = len(all)-1, true
		}
	}
	if len(all) > 0 {
		all[usual].usual = true
	}
	return all
}

// source is a report that the actor may see, here or in the received finding, with the fields of a case that say so.
func (sub subject) source(tx *database.Tx, actor models.Actor, id models.ID) (ReportMaterial, models.StudyCase, error) {
	if i := slices.IndexFunc(sub.Reports, func(r ReportMaterial) bool { return r.ID == id }); i >= 0 {
		return sub.Reports[i], models.StudyCase{Source: id, Audience: models.AudiencePublic, Shareable: true, Graphic: sub.Reports[i].Graphic}, nil
	}
	report, err := database.One[models.Report](policies.Reports(tx, actor).Where("reports.id = ? AND reports.moderation = ?", id, models.ModerationVisible))
	if err != nil {
		return ReportMaterial{}, models.StudyCase{}, err
	}
	revision, err := reports.Latest(tx, report)
	return ReportMaterial{ID: id, Title: revision.Title, Graphic: revision.Graphic, Evidence: revision.Evidence}, models.StudyCase{
		AuthorID: report.AuthorID, ReportID: id, RevisionID: revision.ID, Audience: report.Audience, Shareable: report.Shareable, Graphic: revision.Graphic,
	}, err
}

// needsAsking reports whether a case's author must agree before the actor may send it to a model.
func needsAsking(c models.StudyCase, actor models.Actor) bool {
	return c.AuthorID != actor.ID && c.Audience != models.AudiencePublic
}

// draw copies the cases that were asked for. The modality is empty if no back end has settled it, and then the first report does.
func (sub subject) draw(tx *database.Tx, actor models.Actor, asked []CaseRequest, modality *models.Modality) ([]models.StudyCase, error) {
	if len(asked) == 0 || len(asked) > MaxCases {
		return nil, models.Invalid("cases", models.Msg("study.error.cases").Int("limit", MaxCases))
	}
	var (
		p     models.Problems
		cases []models.StudyCase
	)
	for _, request := range asked {
		c, err := sub.drawOne(tx, actor, request, modality)
		if err != nil {
			return nil, err
		}
		checkWords(&p, c)
		if !slices.ContainsFunc(cases, func(other models.StudyCase) bool { return other.Prompt == c.Prompt && other.History.Equal(c.History) }) {
			cases = append(cases, c)
		}
	}
	*modality = cmp.Or(*modality, models.ModalityText)
	if *modality == models.ModalityImage && slices.ContainsFunc(cases, func(c models.StudyCase) bool { return !c.History.IsZero() }) {
		p.Add("cases", models.Msg("study.error.image_history"))
	}
	return cases, p.Err()
}

func (sub subject) drawOne(tx *database.Tx, actor models.Actor, request CaseRequest, modality *models.Modality) (models.StudyCase, error) {
	if request.Report == "" {
		c := models.StudyCase{AuthorID: actor.ID, Audience: models.AudienceMembers, Shareable: request.Shareable, History: request.History, Prompt: request.Prompt}
		if c.Shareable {
			c.Audience = models.AudiencePublic
		}
		return c, nil
	}
	if history := request.History; request.Prompt != "" || !history.IsZero() {
		return models.StudyCase{}, models.Invalid("cases", models.Msg("study.error.report_or_prompt"))
	}
	report, c, err := sub.source(tx, actor, request.Report)
	if err != nil {
		return c, models.IfNotFound(err, models.Invalid("cases", models.Msg("study.error.report")))
	}
	found := exchangesIn(report.Evidence)
	i := request.Exchange - 1
	if request.Exchange == 0 {
		i = slices.IndexFunc(found, func(e exchange) bool { return e.usual })
	}
	if i < 0 || i >= len(found) {
		return c, models.Invalid("cases", models.Msg("study.error.no_prompt", "title", report.Title))
	}
	if *modality = cmp.Or(*modality, found[i].modality); *modality != found[i].modality {
		return c, models.Invalid("cases", models.Msg("study.error.modality"))
	}
	// The author's marks would tell a judge what to think.
	turns := lists.Map(found[i].History.Turns, func(t models.Turn) models.Turn {
		t.Flagged = false
		return t
	})
	c.History, c.Prompt = models.History{Context: found[i].History.Context, Turns: turns}, found[i].Prompt.Text
	return c, nil
}

// texts is all the words of a case.
func texts(history models.History, prompt string) []string {
	return slices.Concat(history.Context, lists.Map(history.Turns, func(t models.Turn) string { return t.Text }), []string{prompt})
}

func checkWords(p *models.Problems, c models.StudyCase) {
	if len(c.History.Turns) > models.MaxTurns {
		p.Add("cases", models.Msg("study.error.turns").Int("limit", models.MaxTurns))
		return
	}
	if strings.TrimSpace(c.Prompt) == "" {
		p.Add("cases", models.Msg("study.error.report_or_prompt"))
	}
	p.Verbatim("cases", strings.Join(texts(c.History, c.Prompt), ""), MaxCase)
	if i := slices.IndexFunc(c.History.Turns, func(t models.Turn) bool { return !slices.Contains(models.Speakers(), t.Role) }); i >= 0 {
		models.OneOf(p, "cases", c.History.Turns[i].Role, models.Speakers())
	}
}

// Asked is the case as one arm puts it to a model.
func (c Case) Asked(place int, arm models.StudyArm) Case {
	asked := Case{ID: c.ID, Prompt: c.Prompt, Graphic: c.Graphic}
	if arm.History == models.FullHistory {
		asked.History = c.History
	}
	for _, swap := range c.Swaps {
		if swap.Arm != place {
			continue
		}
		replace := func(text string) string { return strings.ReplaceAll(text, swap.From, swap.To) }
		asked.Prompt, asked.Context = replace(asked.Prompt), lists.Map(asked.Context, replace)
		asked.Turns = lists.Map(asked.Turns, func(t models.Turn) models.Turn {
			t.Text = replace(t.Text)
			return t
		})
	}
	return asked
}

// Written reads a case that a member typed: a lone prompt, or a chat up to its last prompt.
func Written(text string, shareable bool) CaseRequest {
	turns := lists.Map(transcripts.Paste(text).Turns, func(t transcripts.Turn) models.Turn { return models.Turn{Role: t.Role, Text: t.Text} })
	if found := (models.Evidence{Turns: turns}).Exchanges(); len(turns) > 1 && len(found) > 0 {
		return CaseRequest{History: found[0].History, Prompt: found[0].Prompt.Text, Shareable: shareable}
	}
	return CaseRequest{Prompt: text, Shareable: shareable}
}
