// Package findings holds what this community has published, and what it has received from others.
//
// A local finding is stored as ids. Its words are put together whenever it is read or sent, by one function that
// applies consent and moderation as they are at that moment.
package findings

import (
	"context"
	"encoding/json"
	"fmt"

	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Service publishes and reads findings.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Site   models.Site
	Policy *policies.Policy

	indexes indexCache
}

// Get is one finding that stands, with the evidence of as many reports as fit in a few megabytes.
func (s *Service) Get(ctx context.Context, id models.ID) (Finding, error) {
	return s.get(ctx, id, usualEvidence)
}

// Outline is Get with none of the evidence that is stored apart.
func (s *Service) Outline(ctx context.Context, id models.ID) (Finding, error) {
	return s.get(ctx, id, noEvidence)
}

// Whole is Get with up to MaxEvidence.
func (s *Service) Whole(ctx context.Context, id models.ID) (Finding, error) {
	return s.get(ctx, id, MaxEvidence)
}

func (s *Service) get(ctx context.Context, id models.ID, room int) (Finding, error) {
	tx := s.DB.Read(ctx)
	row, err := Find(tx, id)
	if err != nil {
		return Finding{}, err
	}
	return s.view(tx, row, room)
}

// View is Get for a record that came through policies.Findings.
func (s *Service) View(tx *database.Tx, row models.Finding) (Finding, error) {
	return s.view(tx, row, usualEvidence)
}

func (s *Service) view(tx *database.Tx, row models.Finding, room int) (Finding, error) {
	if err := admitOne(tx, row.ID); err != nil {
		return Finding{}, err
	}
	finding, err := database.Only(s.Outlines(tx, []models.Finding{row}))
	if err != nil {
		return Finding{}, err
	}
	return finding, loadEvidence(tx, room, finding)
}

// Withdrawn reports whether there was such a finding, and it has been taken down for good.
func (s *Service) Withdrawn(ctx context.Context, id models.ID) (bool, error) {
	return database.Exists(s.DB.Read(ctx).Model(&models.Finding{}).Where("id = ? AND withdrawn_at IS NOT NULL", id))
}

// Find is the record of a finding that stands, local or received.
func Find(tx *database.Tx, id models.ID) (models.Finding, error) {
	return database.One[models.Finding](policies.Findings(tx).Where("findings.id = ?", id))
}

// FindLocal is the record of a finding that this community has published and not withdrawn.
func FindLocal(tx *database.Tx, id models.ID) (models.Finding, error) {
	return database.One[models.Finding](tx.Where("id = ? AND remote_iri = '' AND withdrawn_at IS NULL", id))
}

// Outlines shows records that came through policies.Findings, in a number of queries that does not depend on how many there are.
func (s *Service) Outlines(tx *database.Tx, rows []models.Finding) ([]Finding, error) {
	drafts, err := localDrafts(tx, rows)
	if err != nil {
		return nil, err
	}
	composed, err := s.compose(tx, drafts)
	if err != nil {
		return nil, err
	}
	views := make([]Finding, len(rows))
	for i, row := range rows {
		if row.Local() {
			views[i], composed = composed[0], composed[1:]
			continue
		}
		var stored received
		if err := json.Unmarshal([]byte(row.Document), &stored); err != nil {
			return nil, fmt.Errorf("finding %s: %w", row.ID, err)
		}
		views[i] = s.header(row)
		views[i].Origin, views[i].Content = stored.Origin, stored.Content
	}
	return views, nil
}

// header is a Finding with only its id, address and times. A preview has no id, and so no address.
func (s *Service) header(row models.Finding) Finding {
	finding := Finding{ID: row.ID, PublishedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt}
	if row.ID != "" {
		finding.URL = s.Site.URL(models.FindingPath(row.ID))
	}
	return finding
}

func localDrafts(tx *database.Tx, rows []models.Finding) ([]draft, error) {
	var drafts []draft
	for _, row := range rows {
		if row.Local() {
			drafts = append(drafts, draft{Finding: row})
		}
	}
	if len(drafts) == 0 {
		return nil, nil
	}
	links, err := database.All[models.FindingReport](tx.Where("finding_id IN ?", lists.Map(drafts, func(d draft) models.ID { return d.ID })))
	covered := grouped(links, func(link models.FindingReport) models.ID { return link.FindingID })
	for i, d := range drafts {
		drafts[i].revisions = lists.Map(covered[d.ID], func(link models.FindingReport) models.ID { return link.RevisionID })
	}
	return drafts, err
}
