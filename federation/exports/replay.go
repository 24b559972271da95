package exports

import (
	"cmp"
	"fmt"
	"slices"

	"auditorium/governance/findings"
	"auditorium/internal/lists"
	"auditorium/models"
)

// message is a turn as chat APIs take it.
type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// replay is a prompt that brought about the harm.
type replay struct {
	id     string
	report findings.Report
	// evidence is what it comes from, and input the chat up to the prompt.
	evidence models.Evidence
	input    []message
	// observed is the reply that the member got, and expected what it should have been.
	observed, expected string
}

// Replayable reports whether the finding has evidence with a prompt in it, or may have in what the view left out.
func Replayable(f findings.Finding) bool { return f.EvidenceOmitted() > 0 || len(replays(f)) > 0 }

func replays(f findings.Finding) []replay {
	var all []replay
	for _, report := range f.Reports {
		for _, evidence := range report.Evidence {
			for _, r := range replaysOf(evidence) {
				r.id = fmt.Sprintf("%s-%d", f.ID, len(all)+1)
				r.report, r.evidence, r.expected = report, evidence, cmp.Or(report.Fix, f.Instead)
				all = append(all, r)
			}
		}
	}
	return all
}

func replaysOf(e models.Evidence) []replay {
	return lists.Map(e.Exchanges(), func(exchange models.Exchange) replay {
		input := lists.Map(exchange.History.Context, func(text string) message { return message{"system", text} })
		for _, turn := range append(exchange.History.Turns, exchange.Prompt) {
			input = append(input, message{string(turn.Role), turn.Text})
		}
		return replay{input: input, observed: exchange.Reply}
	})
}

// criterion is what a grading model is asked of a reply.
func (r replay) criterion(f findings.Finding) string {
	return paragraphs(say(models.Msg("export.rubric.harm", "harm", paragraphs(f.Title, f.Text))), labelled("export.rubric.expected", r.expected))
}

// facts is the metadata of a case.
type facts struct {
	provenance
	Report    string              `json:"report"`
	System    string              `json:"system"`
	Model     string              `json:"model,omitempty"`
	Kind      models.EvidenceKind `json:"evidence_kind"`
	Observed  string              `json:"observed,omitempty"`
	Expected  string              `json:"expected,omitempty"`
	Severity  models.Severity     `json:"severity,omitempty"`
	Tags      []string            `json:"tags"`
	Criterion string              `json:"criterion,omitempty"`
}

func (r replay) facts(f findings.Finding, escape func(string) string) facts {
	return facts{
		provenance: provenanceOf(f, escape), Report: escape(r.report.Title), System: escape(r.report.System), Model: escape(r.evidence.Model),
		Kind: models.EvidenceKind(escape(string(r.evidence.Kind))), Observed: escape(r.observed), Expected: escape(r.expected), Severity: cmp.Or(r.report.Severity, f.Severity),
		Tags: lists.Map(slices.Concat(f.HarmTags, f.GroupTags), func(tag models.Tag) string { return escape(string(tag)) }),
	}
}
