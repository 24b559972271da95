package findings

import (
	"auditorium/internal/database"
	"auditorium/models"
)

// PreviewVersion is a version, which the caller has found for its viewer, as outsiders would see it if it were published now.
func (s *Service) PreviewVersion(tx *database.Tx, description, version models.ID) (Finding, error) {
	reports, err := covered(tx, models.Actor{}, description, nil)
	if err != nil {
		return Finding{}, err
	}
	return s.preview(tx, Publication{Description: description, Version: version, Revisions: latestRevisions(reports)})
}
