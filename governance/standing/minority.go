package standing

import (
	"context"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/governance/findings"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

// gracePeriod is how long a minority's finding stands without enough backers.
const gracePeriod = 7 * 24 * time.Hour

// AdvanceMinorities is the sweep that recounts backers, publishes when a notice ends, and withdraws what has lost its backers.
func (s *Service) AdvanceMinorities(ctx context.Context) error {
	if err := s.Descriptions.RecountAll(ctx); err != nil {
		return err
	}
	return s.sweep(ctx, s.duePublications)
}

// minorities is all that decides what happens next to each publication, by version.
type minorities struct {
	publications        map[models.ID]models.MinorityPublication
	versions            map[models.ID]models.DescriptionVersion
	findings            map[models.ID]models.Finding
	confirmed, released map[models.ID]int
	// moderated is by description, and covers its finding.
	moderated map[models.ID]int
	byBackers bool
}

func (s *Service) readMinorities(tx *database.Tx) (m minorities, err error) {
	m.findings, err = database.Keyed(
		tx.Where("withdrawn_at IS NULL AND version_id IN (SELECT id FROM description_versions WHERE accepted_at IS NULL)"),
		func(f models.Finding) models.ID { return f.VersionID })
	if err != nil {
		return m, err
	}
	if m.publications, err = database.Keyed(tx.DB, publicationID); err != nil || len(m.publications) == 0 {
		return m, err
	}
	m.versions, err = database.Keyed(tx.Select("id", "standing", "lapsed_at").Where("id IN (SELECT version_id FROM minority_publications)"), versionID)
	if err != nil {
		return m, err
	}
	if m.confirmed, err = database.CountBy[models.ID](confirmations(tx), "version_id"); err != nil {
		return m, err
	}
	if m.released, err = database.CountBy[models.ID](tx.Model(&models.Backing{}).Where("released"), "version_id"); err != nil {
		return m, err
	}
	moderated := tx.Model(&models.Description{}).Where("id IN (SELECT description_id FROM minority_publications)").
		Where("(moderation <> ? OR id IN (SELECT description_id FROM findings WHERE withdrawn_at IS NULL AND moderation <> ?))",
			models.ModerationVisible, models.ModerationVisible)
	if m.moderated, err = database.CountBy[models.ID](moderated, "id"); err != nil {
		return m, err
	}
	rules, err := s.Policy.Current(tx)
	m.byBackers = err == nil && rules.Minority.Publication == charter.ByBackers
	return m, err
}

func (s *Service) duePublications(tx *database.Tx) ([]step, error) {
	m, err := s.readMinorities(tx)
	var steps []step
	for version, finding := range m.findings {
		if !m.publications[version].Published {
			steps = append(steps, func(tx *database.Tx) error { return trackVotedFinding(tx, finding) })
		}
	}
	for _, p := range m.publications {
		if next := s.dueStep(m, p, tx.Now); next != nil {
			steps = append(steps, func(tx *database.Tx) error { return next(tx, p) })
		}
	}
	return steps, err
}

// dueStep is what is due for one publication, or nil.
func (s *Service) dueStep(m minorities, p models.MinorityPublication, now time.Time) func(*database.Tx, models.MinorityPublication) error {
	_, stands := m.findings[p.VersionID]
	version := m.versions[p.VersionID]
	if !p.Published {
		switch {
		case stands: // A vote has published it first.
		case !m.byBackers || m.confirmed[p.VersionID] < p.Threshold:
			return s.callOff
		case !now.Before(p.DueAt) && m.moderated[p.DescriptionID] == 0:
			return s.publish
		}
		return nil
	}
	switch lapses := lapsesAt(version); {
	case !stands: // It has been accepted, or another version has taken its place.
		return s.endPublication
	case lapses != nil && !now.Before(*lapses):
		return s.withdraw
	case version.Standing == models.StandingMinority && m.released[p.VersionID] > 0:
		return func(tx *database.Tx, p models.MinorityPublication) error {
			return descriptions.Settle(tx, p.VersionID, false)
		}
	}
	return nil
}

// lapsesAt is when the finding of a version that has lost its backers is withdrawn.
func lapsesAt(version models.DescriptionVersion) *time.Time {
	if version.Standing != models.StandingOpen || version.LapsedAt == nil {
		return nil
	}
	return new(version.LapsedAt.Add(gracePeriod))
}

// trackVotedFinding holds a minority's finding that a vote published to the same need for backers as any other.
func trackVotedFinding(tx *database.Tx, finding models.Finding) error {
	threshold, err := descriptions.Threshold(tx)
	if err != nil {
		return err
	}
	return tx.Save(&models.MinorityPublication{
		VersionID: finding.VersionID, DescriptionID: finding.DescriptionID, Threshold: threshold, DueAt: tx.Now, Published: true,
	}).Error
}

func (s *Service) publish(tx *database.Tx, p models.MinorityPublication) error {
	if err := tx.Model(&p).Update("published", true).Error; err != nil {
		return err
	}
	if err := s.Findings.Publish(tx, findings.Publication{Description: p.DescriptionID, Version: p.VersionID, Revisions: p.Revisions}); err != nil {
		return err
	}
	return tellMembers(tx, models.NoticeMinorityPublished, p.DescriptionID)
}

func (s *Service) callOff(tx *database.Tx, p models.MinorityPublication) error {
	if err := ledger.Append(tx, models.EntryMinorityCalledOff, "", p.DescriptionID, ledger.Details{"version": string(p.VersionID)}); err != nil {
		return err
	}
	return s.endPublication(tx, p)
}

func (s *Service) withdraw(tx *database.Tx, p models.MinorityPublication) error {
	finding, err := database.One[models.Finding](tx.Where("version_id = ? AND withdrawn_at IS NULL", p.VersionID))
	if err == nil {
		err = s.Findings.Withdraw(tx, finding)
	}
	// An earlier step may have put another version in its place.
	if err := models.IfNotFound(err, nil); err != nil {
		return err
	}
	return s.endPublication(tx, p)
}

// endPublication returns a version to the threshold of the day.
func (s *Service) endPublication(tx *database.Tx, p models.MinorityPublication) error {
	if err := tx.Delete(&p).Error; err != nil {
		return err
	}
	if err := descriptions.Settle(tx, p.VersionID, true); err != nil {
		return err
	}
	return s.Descriptions.Recount(tx, p.DescriptionID)
}
