// Package findings holds what this community has published, and what it has received from others.
//
// A local finding is stored as ids. Its words are put together whenever it is read or sent, by one function that
// applies consent and moderation as they are at that moment.
package findings

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Service publishes and reads findings.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Site   models.Site
	Policy *policies.Policy
}

// Filter narrows a list of findings.
type Filter struct {
	Origin string `query:"origin" enum:"local,received"`
}

// Get is one finding that stands.
func (s *Service) Get(ctx context.Context, id models.ID) (Finding, error) {
	tx := s.DB.Read(ctx)
	row, err := database.One[models.Finding](policies.Findings(tx).Where("findings.id = ?", id))
	if err != nil {
		return Finding{}, err
	}
	return database.Only(s.Views(tx, []models.Finding{row}))
}

// Withdrawn reports whether there was such a finding, and it has been taken down for good.
func (s *Service) Withdrawn(ctx context.Context, id models.ID) (bool, error) {
	return database.Exists(s.DB.Read(ctx).Model(&models.Finding{}).Where("id = ? AND withdrawn_at IS NOT NULL", id))
}

// List is the findings that stand, newest first.
func (s *Service) List(ctx context.Context, filter Filter, paging models.Paging) (models.Page[Finding], error) {
	tx := s.DB.Read(ctx)
	query := policies.Findings(tx)
	if filter.Origin != "" {
		query = query.Where("(findings.remote_iri = '') = ?", filter.Origin == "local")
	}
	order := database.Order[models.Finding]{Table: "findings", Key: func(f models.Finding) (time.Time, models.ID) { return f.CreatedAt, f.ID }}
	return database.List(query, order, paging, func(rows []models.Finding) ([]Finding, error) { return s.Views(tx, rows) })
}

// FindLocal is the record of a finding that this community has published and not withdrawn.
func FindLocal(tx *database.Tx, id models.ID) (models.Finding, error) {
	return database.One[models.Finding](tx.Where("id = ? AND remote_iri = '' AND withdrawn_at IS NULL", id))
}

// Views shows records that came through policies.Findings.
func (s *Service) Views(tx *database.Tx, rows []models.Finding) ([]Finding, error) {
	views := make([]Finding, len(rows))
	for i, row := range rows {
		view, err := s.view(tx, row)
		if err != nil {
			return nil, fmt.Errorf("finding %s: %w", row.ID, err)
		}
		views[i] = view
	}
	return views, nil
}

func (s *Service) view(tx *database.Tx, row models.Finding) (Finding, error) {
	view := Finding{ID: row.ID, URL: s.Site.URL(models.FindingPath(row.ID)), PublishedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt}
	if !row.Local() {
		var stored received
		err := json.Unmarshal([]byte(row.Document), &stored)
		view.Origin, view.Content = stored.Origin, stored.Content
		return view, err
	}
	revisions, err := database.Column[models.ID](tx.Model(&models.FindingReport{}).Where("finding_id = ?", row.ID), "revision_id")
	if err != nil {
		return view, err
	}
	return s.compose(tx, view, row, revisions)
}

func (s *Service) localOrigin(instance models.Instance, rules *policies.Rules, page string) (Origin, error) {
	site, err := url.Parse(string(s.Site))
	if err != nil {
		return Origin{}, err
	}
	return Origin{Local: true, Name: rules.About.Name, Handle: "@" + instance.Handle + "@" + site.Host, URL: page}, nil
}
