package outbox

import (
	"context"
	"slices"

	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/internal/lists"
	"auditorium/models"
)

// The room in one answer. An item that is larger than that goes alone.
const (
	partBytes   = 1 << 20
	partObjects = 10_000
)

// Parts is a page of the lists of the finding that a post stands for, from the given place on.
func (s *Service) Parts(ctx context.Context, id models.ID, after int) (vocab.Parts, error) {
	post, t, err := s.standingFinding(ctx, id)
	if err != nil {
		return vocab.Parts{}, err
	}
	reports, err := vocab.ReportsOf(lists.Map(t.finding.Reports, findings.Report.WithoutEvidence))
	p := pager{skip: max(after, 0), room: vocab.Budget{Bytes: partBytes, Objects: partObjects}}
	parts := vocab.Parts{
		Revision: post.RevisedAt.Unix(), Systems: take(&p, t.content.Systems), Dissents: take(&p, t.content.Dissents),
		Responses: take(&p, t.content.Responses), Reports: take(&p, reports), Studies: take(&p, t.content.Studies),
	}
	if p.full {
		parts.Next = max(after, 0) + p.taken
	}
	return parts, err
}

// pager cuts one page out of several lists that follow one another.
type pager struct {
	skip, taken int
	room        vocab.Budget
	full        bool
}

func take[T any](p *pager, items []T) []T {
	skipped := min(p.skip, len(items))
	items, p.skip = items[skipped:], p.skip-skipped
	for i, item := range items {
		if p.full = p.full || !vocab.Spend(&p.room, item) && p.taken > 0; p.full {
			return items[:i]
		}
		p.taken++
	}
	return items
}

// Evidence is the evidence with the given keys, for those of a post's reports whose authors consent now.
func (s *Service) Evidence(ctx context.Context, id models.ID, keys []models.ID) (vocab.EvidenceBatch, error) {
	_, t, err := s.standingFinding(ctx, id)
	if err != nil {
		return nil, err
	}
	keys = keys[:min(len(keys), vocab.MaxEvidenceKeys)]
	var wanted []findings.Report
	room := partBytes
	for _, report := range t.finding.Reports {
		if report = report.WithoutEvidence(); report.Omitted == nil || !slices.Contains(keys, report.Omitted.Key) {
			continue
		}
		if room -= report.Omitted.Bytes; room < 0 && len(wanted) > 0 {
			break
		}
		wanted = append(wanted, report)
	}
	whole, err := s.Findings.WithEvidence(ctx, t.finding, wanted...)
	if err != nil {
		return nil, err
	}
	sent, err := vocab.ReportsOf(whole)
	batch := vocab.EvidenceBatch{}
	for i, report := range sent {
		if report.Omitted == nil {
			batch[wanted[i].Omitted.Key] = report.Evidence
		}
	}
	return batch, err
}

// standingFinding is models.NotFound unless the post is a finding's own, and stands.
func (s *Service) standingFinding(ctx context.Context, id models.ID) (models.Post, thread, error) {
	post, t, err := s.find(ctx, id)
	if err == nil && (post.WithdrawnAt != nil || post.DissentID != "") {
		err = models.NotFound()
	}
	return post, t, err
}
