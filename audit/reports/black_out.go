package reports

import (
	"encoding/json"

	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// HideBesideImage applies hide to the evidence of the actor's drafts and reports that show an image. Like the blackout
// that it follows, it changes every revision in place: a new one would leave the words in the history and in findings.
func (s *Service) HideBesideImage(tx *database.Tx, actor models.Actor, image models.ID, hide func(models.Evidence) models.Evidence) error {
	if err := s.hideInDrafts(tx, actor, image, hide); err != nil {
		return err
	}
	reports, err := database.All[models.Report](tx.Where("author_id = ?", actor.ID).
		Where("id IN (SELECT report_id FROM report_revisions r JOIN report_images ON revision_id = r.id WHERE image_id = ?)", image))
	if err != nil {
		return err
	}
	for _, report := range reports {
		if err := s.hideInRevisions(tx, report, hide); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) hideInRevisions(tx *database.Tx, report models.Report, hide func(models.Evidence) models.Evidence) error {
	revisions, err := database.All[models.ReportRevision](tx.Where("report_id = ?", report.ID))
	if err != nil {
		return err
	}
	changed := false
	for _, revision := range revisions {
		hidden := lists.Map(revision.Evidence, hide)
		if models.Same(hidden, revision.Evidence) {
			continue
		}
		revision.Evidence, changed = hidden, true
		if err := tx.Model(&revision).Select("evidence").Updates(&revision).Error; err != nil {
			return err
		}
	}
	if !changed {
		return nil
	}
	if err := fulltext.Index(tx, s.Content(), report.ID); err != nil {
		return err
	}
	return s.Changed(tx, report)
}

func (s *Service) hideInDrafts(tx *database.Tx, actor models.Actor, image models.ID, hide func(models.Evidence) models.Evidence) error {
	rows, err := database.All[models.ReportDraft](policies.Drafts(tx, actor).Where("image_ids LIKE ?", "%"+image+"%"))
	if err != nil {
		return err
	}
	drafts, err := s.draftViews(rows)
	if err != nil {
		return err
	}
	for i, draft := range drafts {
		draft.Evidence, draft.LeftOut = lists.Map(draft.Evidence, hide), lists.Map(draft.LeftOut, hide)
		filing, err := json.Marshal(draft.Filing)
		if err != nil {
			return err
		}
		if err := tx.Model(&rows[i]).UpdateColumn("filing", string(filing)).Error; err != nil {
			return err
		}
	}
	return nil
}
