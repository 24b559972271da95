package exports

import (
	"cmp"
	"fmt"
	"slices"

	"auditorium/governance/findings"
	"auditorium/internal/lists"
	"auditorium/models"
)

// mostReplays bounds the cases from one conversation, since each repeats all that came before it.
const mostReplays = 10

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

// Replayable reports whether the finding has evidence with a prompt in it.
func Replayable(f findings.Finding) bool { return len(replays(f)) > 0 }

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

// replaysOf has a case for each flagged exchange or, where none is flagged, for the last.
func replaysOf(e models.Evidence) []replay {
	var chat []message
	for _, text := range e.Context {
		chat = append(chat, message{"system", text})
	}
	turns := e.Turns
	if e.Prompt != "" {
		turns = []models.Turn{{Role: models.SpeakerUser, Text: e.Prompt}}
	}
	var flagged, last []replay
	for i, turn := range turns {
		chat = append(chat, message{string(turn.Role), turn.Text})
		if turn.Role != models.SpeakerUser || turn.Text == "" {
			continue
		}
		exchange, marked := replay{input: chat}, turn.Flagged
		// A reply after a gap answered a prompt that the member left out.
		for _, reply := range turns[i+1:] {
			if reply.Role != models.SpeakerAssistant || reply.OmittedBefore > 0 {
				break
			}
			exchange.observed, marked = paragraphs(exchange.observed, reply.Text), marked || reply.Flagged
		}
		if last = []replay{exchange}; marked && len(flagged) < mostReplays {
			flagged = append(flagged, exchange)
		}
	}
	if len(flagged) > 0 {
		return flagged
	}
	return last
}

// facts is the metadata of a case.
type facts struct {
	provenance
	Report   string              `json:"report"`
	System   string              `json:"system"`
	Model    string              `json:"model,omitempty"`
	Kind     models.EvidenceKind `json:"evidence_kind"`
	Observed string              `json:"observed,omitempty"`
	Expected string              `json:"expected,omitempty"`
	Severity models.Severity     `json:"severity,omitempty"`
	Tags     []string            `json:"tags"`
}

func (r replay) facts(f findings.Finding, escape func(string) string) facts {
	return facts{
		provenance: provenanceOf(f, escape), Report: escape(r.report.Title), System: escape(r.report.System), Model: escape(r.evidence.Model),
		Kind: models.EvidenceKind(escape(string(r.evidence.Kind))), Observed: escape(r.observed), Expected: escape(r.expected), Severity: f.Severity,
		Tags: lists.Map(slices.Concat(f.HarmTags, f.GroupTags), func(tag models.Tag) string { return escape(string(tag)) }),
	}
}

// sample is a line of an Inspect dataset. It never has the fields that copy files or run scripts.
type sample struct {
	ID       string    `json:"id"`
	Input    []message `json:"input"`
	Target   string    `json:"target,omitempty"`
	Metadata facts     `json:"metadata"`
}

func samples(f findings.Finding) []sample {
	return lists.Map(replays(f), func(r replay) sample {
		return sample{ID: r.id, Input: r.input, Target: r.expected, Metadata: r.facts(f, verbatim)}
	})
}
