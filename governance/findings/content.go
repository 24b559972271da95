package findings

import (
	"context"
	"encoding/json"

	"gorm.io/gorm"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares findings to search and moderation.
func (s *Service) Content() content.Kind {
	return content.Kind{
		Name: models.TargetFinding, Table: "findings", Path: content.OwnPage(models.FindingPath),
		Text: content.Text{
			Columns: "t.moderation, t.document, v.title, v.text, t.description_id AS parent_id", Join: "LEFT JOIN description_versions v ON v.id = t.version_id",
			Shared: "t.withdrawn_at IS NULL",
		},
		Moderation: content.Moderation{
			Visible:    func(tx *database.Tx, _ models.Actor) *gorm.DB { return policies.Findings(tx) },
			Authorless: true, Purge: purgeReceived,
		},
		Search: &content.Search{Public: true, Texts: searchTexts, Matches: s.searchMatches},
	}
}

func purgeReceived(tx *database.Tx, id models.ID) error {
	if err := KeepOnlyEvidence(tx, id); err != nil {
		return err
	}
	return tx.Exec("UPDATE findings SET document = '{}' WHERE id = ? AND remote_iri <> ''", id).Error
}

// searchTexts leaves out a local finding's reports, whose consent can go at any time. They are found as reports.
func searchTexts(tx *database.Tx, id models.ID) ([]string, error) {
	finding, err := database.One[models.Finding](tx.Where("id = ?", id))
	switch {
	case err != nil || finding.WithdrawnAt != nil:
		return nil, err
	case finding.Local():
		return descriptions.VersionTexts(tx, finding.VersionID)
	}
	var stored received
	if err := json.Unmarshal([]byte(finding.Document), &stored); err != nil {
		return nil, err
	}
	sent := stored.Content
	texts := append([]string{sent.Title, sent.Text, sent.Instead}, reports.TagTexts(sent.HarmTags, sent.GroupTags)...)
	for _, system := range sent.Systems {
		texts = append(texts, system.Name, system.Product, system.Developer)
	}
	for _, report := range sent.Reports {
		texts = append(texts, reports.AccountTexts(report.ReportContent)...)
	}
	return texts, nil
}

func (s *Service) searchMatches(tx *database.Tx, _ models.Actor, ids []models.ID) ([]content.Match, error) {
	rows, err := database.All[models.Finding](policies.Findings(tx).Where("findings.id IN ?", ids))
	if err != nil {
		return nil, err
	}
	views, err := s.Outlines(tx, rows)
	return lists.Map(views, func(f Finding) content.Match {
		return content.Match{ID: f.ID, Title: f.Title, Text: f.Text, Fix: f.Instead, Audience: models.AudiencePublic, CreatedAt: f.PublishedAt}
	}), err
}

// Advice is the words of a finding that a member can adopt. It implements guidance.Findings.
func (s *Service) Advice(ctx context.Context, id models.ID) (models.Advice, error) {
	finding, err := s.Get(ctx, id)
	return models.Advice{Title: finding.Title, Text: finding.Text, Instead: finding.Instead}, err
}
