package findings

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"slices"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
)

// Touch marks the findings that a change may have altered, in the transaction that makes it, so that no index keeps
// an old summary of them past the next request.
func Touch(tx *database.Tx, change models.PublicChange) error {
	return concerned(tx, change).UpdateColumn("touches", gorm.Expr("touches + 1")).Error
}

func concerned(tx *database.Tx, change models.PublicChange) *gorm.DB {
	query := tx.Model(&models.Finding{}).Where("withdrawn_at IS NULL")
	if change.Description != "" {
		query = query.Where("description_id = ?", change.Description)
	}
	if change.Report != "" {
		query = query.Where(`(id IN (SELECT finding_id FROM finding_reports
			JOIN report_revisions ON report_revisions.id = revision_id WHERE report_id = @report)
			OR description_id IN (SELECT description_id FROM studies JOIN study_cases ON study_id = studies.id WHERE report_id = @report))`,
			sql.Named("report", change.Report))
	}
	return query
}

// Refresh announces again each finding that a change has altered. Those that it has not cause no traffic.
func (s *Service) Refresh(ctx context.Context, change models.PublicChange) error {
	ids, err := database.Column[models.ID](concerned(s.DB.Read(ctx), change), "id")
	if err != nil {
		return err
	}
	if change.Counts {
		if ids, err = s.putOffLarge(ctx, ids); err != nil {
			return err
		}
	}
	stale, err := s.stale(s.DB.Read(ctx), ids)
	if err != nil {
		return err
	}
	for _, id := range stale {
		if err := s.DB.Write(database.Bulk(ctx), func(tx *database.Tx) error { return s.Announce(tx, id) }); err != nil {
			return err
		}
	}
	return nil
}

// stale picks out the findings that differ from what was last announced, without holding up any writer.
func (s *Service) stale(tx *database.Tx, ids []models.ID) ([]models.ID, error) {
	var stale []models.ID
	for batch := range slices.Chunk(ids, batchSize) {
		rows, err := database.All[models.Finding](tx.Select("id", "digest").Where("id IN ?", batch))
		if err != nil {
			return nil, err
		}
		digests, err := s.digests(tx, batch)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if row.Digest != digests[row.ID] {
				stale = append(stale, row.ID)
			}
		}
	}
	return stale, nil
}

// Announce tells followers and webhooks of a finding, if the transaction has changed what outsiders see of it.
func (s *Service) Announce(tx *database.Tx, id models.ID) error {
	row, err := database.One[models.Finding](tx.Where("id = ?", id))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	return s.announceIfChanged(tx, row)
}

func (s *Service) announceIfChanged(tx *database.Tx, row models.Finding) error {
	if err := tx.RequireExclusive(); err != nil {
		return err
	}
	digest, takenBack := "", false
	for view, err := range s.eachWith(tx, []models.ID{row.ID}, usualEvidence) {
		if err == nil {
			digest, err = digestOf(view)
		}
		if err == nil && (digest != row.Digest || row.KeptSystems == nil) {
			takenBack, err = noteContributions(tx, row, view.Content, digest != row.Digest)
		}
		if err != nil {
			return err
		}
	}
	if digest == row.Digest {
		return nil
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
	if err := s.Jobs.Enqueue(tx, models.FindingChanged{Finding: row.ID, TakenBack: takenBack}); err != nil || !row.Local() {
		return err
	}
	return s.Jobs.Enqueue(tx, models.FederateFinding{Finding: row.ID, Event: event})
}

// digests is a hash of what outsiders see of each finding. One that is withdrawn or hidden has none.
func (s *Service) digests(tx *database.Tx, ids []models.ID) (map[models.ID]string, error) {
	digests := map[models.ID]string{}
	for view, err := range s.eachWith(tx, ids, usualEvidence) {
		if err != nil {
			return nil, err
		}
		if digests[view.ID], err = digestOf(view); err != nil {
			return nil, err
		}
	}
	return digests, nil
}

func digestOf(view Finding) (string, error) {
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode(received{Origin: view.Origin, Content: view.Content})
	return hex.EncodeToString(hash.Sum(nil)), err
}
