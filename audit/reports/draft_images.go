package reports

import (
	"context"
	"encoding/json"

	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// DraftImagesPath is the page of a draft's images.
func DraftImagesPath(draft models.ID) string { return "/reports/drafts/" + string(draft) + "/images" }

// ChangeDraftImages changes the evidence of one of the actor's drafts, and nothing else in it.
func (s *Service) ChangeDraftImages(ctx context.Context, actor models.Actor, id models.ID, change ImageChange) error {
	if err := policies.RequireMember(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		row, err := database.One[models.ReportDraft](policies.Drafts(tx, actor).Where("id = ?", id))
		if err != nil {
			return err
		}
		var filing Filing
		if err := json.Unmarshal([]byte(row.Filing), &filing); err != nil {
			return err
		}
		if filing.Evidence, err = change.apply(ctx, filing.Evidence); err != nil {
			return err
		}
		if _, err := images.Claim(tx, actor, filing.Evidence); err != nil {
			return err
		}
		filing.Draft = row.ID
		_, err = KeepDraft(tx, actor, filing)
		return err
	})
}
