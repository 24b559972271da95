package dossier

import (
	"context"
	"encoding/json"
	"slices"

	"auditorium/audit/studies"
	"auditorium/governance/findings"
	"auditorium/internal/lists"
	"auditorium/models"
)

// maxBytes bounds the dissent, responses, studies, reports and evidence of a whole dossier, and so the memory that it takes.
const maxBytes = 4 << 20

// Entry is a finding cut to fit. A report whose evidence did not fit has evidence_omitted.
type Entry struct {
	findings.Finding
	DissentKept int     `json:"dissent_kept" doc:"Dissent that is counted, and whose words this server cannot show."`
	LeftOut     LeftOut `json:"left_out"`
}

// LeftOut counts what the finding's own page has and the dossier has not.
type LeftOut struct {
	Dissents  int `json:"dissents"`
	Responses int `json:"responses"`
	Studies   int `json:"studies"`
	Reports   int `json:"reports"`
	Graphic   int `json:"graphic" doc:"Reports marked as graphic, unless those were asked for."`
}

// room is a number of bytes that are still free.
type room int

func (r *room) take(bytes int) bool {
	if bytes > int(*r) {
		return false
	}
	*r -= room(bytes)
	return true
}

func sizeOf[T any](value T) int {
	encoded, _ := json.Marshal(value) // Views are made to be encoded.
	return len(encoded)
}

// keep is the items that fit in half of the room, in a slice of their own so that the rest can be freed.
func keep[T any](r *room, items []T) (kept []T, leftOut int) {
	half := *r / 2
	for _, item := range items {
		if size := sizeOf(item); half.take(size) && r.take(size) {
			kept = append(kept, item)
		}
	}
	return kept, len(items) - len(kept)
}

// withoutCases keeps a study's figures. Its cases are on its own page.
func withoutCases(study studies.Study) studies.Study {
	study.Cases = nil
	return study
}

// entry gives dissent the first claim on the room, then responses, studies, the reports' words, and last their evidence.
func (s *Service) entry(ctx context.Context, id models.ID, share room, graphic bool) (_ Entry, size int, _ error) {
	f, err := s.Findings.Outline(ctx, id)
	if err != nil {
		return Entry{}, 0, err
	}
	e, free := Entry{Finding: f, DissentKept: f.DissentUnshown()}, share
	e.Dissents, e.LeftOut.Dissents = keep(&free, f.Dissents)
	e.Responses, e.LeftOut.Responses = keep(&free, f.Responses)
	e.Studies, e.LeftOut.Studies = keep(&free, lists.Map(f.Studies, withoutCases))

	e.Reports = nil
	var inline [][]models.Evidence // A small received finding holds its evidence itself.
	for _, report := range f.Reports {
		evidence := report.Evidence
		switch report.Evidence = nil; {
		case report.Graphic && !graphic:
			e.LeftOut.Graphic++
		case free.take(sizeOf(report)):
			e.Reports, inline = append(e.Reports, report), append(inline, evidence)
		default:
			e.LeftOut.Reports++
		}
	}
	err = s.addEvidence(ctx, &e, inline, &free)
	return e, int(share - free), err
}

func (s *Service) addEvidence(ctx context.Context, e *Entry, inline [][]models.Evidence, free *room) error {
	var wanted []findings.Report
	for i, report := range e.Reports {
		switch size := sizeOf(inline[i]); {
		case report.Omitted != nil && free.take(report.Omitted.Bytes):
			wanted = append(wanted, report)
		case len(inline[i]) == 0:
		case free.take(size):
			e.Reports[i].Evidence = inline[i]
		default:
			e.Reports[i].Omitted = &findings.OmittedEvidence{Pieces: len(inline[i]), Bytes: size}
		}
	}
	loaded, err := s.Findings.WithEvidence(ctx, e.Finding, wanted...)
	for i, report := range e.Reports {
		if j := slices.IndexFunc(loaded, func(r findings.Report) bool { return r.ID == report.ID }); j >= 0 {
			e.Reports[i] = loaded[j]
		}
	}
	return err
}
