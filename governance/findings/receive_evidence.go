package findings

import (
	"cmp"
	"encoding/json"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/internal/database"
	"auditorium/models"
)

// ReceiveEvidence stores one report's evidence for a received finding. It is shown once Receive is given a report that names it.
func ReceiveEvidence(tx *database.Tx, finding, key models.ID, evidence []models.Evidence) error {
	var p models.Problems
	checkSpeakers(&p, evidence)
	encoded, err := json.Marshal(evidence)
	if err = cmp.Or(err, p.Err()); err != nil {
		return err
	}
	stands, err := database.Exists(tx.Model(&models.Finding{}).
		Where("id = ? AND remote_iri <> '' AND withdrawn_at IS NULL AND moderation <> ?", finding, models.ModerationPurged))
	if !stands {
		return err
	}
	return tx.Clauses(clause.OnConflict{DoNothing: true}).
		Create(&models.ReceivedEvidence{FindingID: finding, ID: key, Evidence: evidence, EvidenceBytes: len(encoded)}).Error
}

// HeldEvidence is the size in bytes of each report's evidence that is stored for a received finding, by its key.
func HeldEvidence(tx *database.Tx, finding models.ID) (map[models.ID]int, error) {
	rows, err := database.All[models.ReceivedEvidence](evidenceOf(tx, finding).Select("id", "evidence_bytes"))
	held := map[models.ID]int{}
	for _, row := range rows {
		held[row.ID] = row.EvidenceBytes
	}
	return held, err
}

// KeepOnlyEvidence destroys a received finding's stored evidence, but for that with the given keys.
func KeepOnlyEvidence(tx *database.Tx, finding models.ID, keys ...models.ID) error {
	unwanted := evidenceOf(tx, finding)
	if len(keys) > 0 {
		unwanted = unwanted.Where("id NOT IN ?", keys)
	}
	return unwanted.Delete(&models.ReceivedEvidence{}).Error
}

func evidenceOf(tx *database.Tx, finding models.ID) *gorm.DB {
	return tx.Model(&models.ReceivedEvidence{}).Where("finding_id = ?", finding)
}

// matchEvidence has reports name only evidence that is stored, at its real size. Of a finding that is whole, the rest is destroyed.
// An incomplete one keeps it out of view, to save fetching it again for the parts that follow.
func matchEvidence(tx *database.Tx, finding models.ID, c *Content) error {
	held, err := HeldEvidence(tx, finding)
	if err != nil {
		return err
	}
	var named []models.ID
	awaited := c.Incomplete
	for i, report := range c.Reports {
		if report.Omitted == nil {
			continue
		}
		if bytes, stored := held[report.Omitted.Key]; stored {
			c.Reports[i].Evidence, report.Omitted.Bytes, named = nil, bytes, append(named, report.Omitted.Key)
		} else {
			c.Reports[i].Omitted, c.Incomplete = nil, true
		}
	}
	if awaited || len(held) == 0 {
		return nil
	}
	return KeepOnlyEvidence(tx, finding, named...)
}

func checkSpeakers(p *models.Problems, evidence []models.Evidence) {
	for _, piece := range evidence {
		for _, turn := range piece.Turns {
			models.OneOf(p, "evidence", turn.Role, models.Speakers())
		}
	}
}
