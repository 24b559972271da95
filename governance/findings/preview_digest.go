package findings

import (
	"encoding/json"
	"slices"
	"strconv"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/models"
)

// PreviewDigest names what a publication freezes of a preview: the version, and the words of the reports that it shows.
// It covers nothing that the preview leaves out, so it does not betray a change to a report that has no consent.
func (f Finding) PreviewDigest() string {
	shown := make([]string, 0, len(f.Reports)+1)
	for _, report := range f.Reports {
		words, _ := json.Marshal(report.ReportContent) // It was read from JSON.
		shown = append(shown, string(report.ID)+string(words))
	}
	slices.Sort(shown)
	return ledger.Digest(append(shown, strconv.Itoa(f.Version))...)
}

// RequirePreviewed refuses a publication that differs from the preview with that digest. An empty digest passes.
func (s *Service) RequirePreviewed(tx *database.Tx, p Publication, digest string) error {
	if digest == "" {
		return nil
	}
	now, err := s.preview(tx, p)
	if err != nil {
		return err
	}
	return now.RequireDigest(digest)
}

// RequireDigest is RequirePreviewed for a preview in hand.
func (f Finding) RequireDigest(digest string) error {
	if f.PreviewDigest() != digest {
		return models.Conflict(models.Msg("proposal.error.preview_changed"))
	}
	return nil
}
