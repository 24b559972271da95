package findings

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Refresh announces again each local finding that a change has altered. Those that it has not cause no traffic.
func (s *Service) Refresh(ctx context.Context, change models.PublicChange) error {
	query := s.DB.Read(ctx).Model(&models.Finding{}).Where("remote_iri = '' AND withdrawn_at IS NULL")
	if change.Description != "" {
		query = query.Where("description_id = ?", change.Description)
	}
	if change.Report != "" {
		query = query.Where(`id IN (SELECT finding_id FROM finding_reports
			JOIN report_revisions ON report_revisions.id = revision_id WHERE report_id = ?)`, change.Report)
	}
	ids, err := database.Column[models.ID](query, "id")
	if err != nil {
		return err
	}
	for _, id := range ids {
		err := s.DB.Write(ctx, func(tx *database.Tx) error {
			row, err := FindLocal(tx, id)
			if err != nil {
				return models.IfNotFound(err, nil)
			}
			return s.announceIfChanged(tx, row)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) announceIfChanged(tx *database.Tx, row models.Finding) error {
	digest, err := s.digest(tx, row)
	if err != nil || digest == row.Digest {
		return err
	}
	event := models.FindingUpdated
	switch {
	case digest == "":
		event = models.FindingWithdrawn
	case row.Digest == "":
		event = models.FindingPublished
	}
	if err := tx.Model(&row).Update("digest", digest).Error; err != nil {
		return err
	}
	if err := jobs.OutdateCaches(tx); err != nil {
		return err
	}
	return s.Jobs.Enqueue(tx, models.FederateFinding{Finding: row.ID, Event: event})
}

// digest is a hash of what outsiders see of the finding, or empty while moderation keeps it from them.
func (s *Service) digest(tx *database.Tx, row models.Finding) (string, error) {
	if shown, err := database.Exists(policies.Findings(tx).Where("findings.id = ?", row.ID)); err != nil || !shown {
		return "", err
	}
	view, err := s.view(tx, row)
	if err != nil {
		return "", err
	}
	encoded, err := json.Marshal(received{Origin: view.Origin, Content: view.Content})
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:]), err
}
