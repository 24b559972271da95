package reports

import (
	"context"

	"gorm.io/gorm"

	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// AltOffer is an AltText that waits for the report's author. It does not say who offered it.
type AltOffer struct {
	ID models.ID `json:"id"`
	AltText
}

// AltOffers lists those on a report: all of them for its author, and for anyone else their own.
func (s *Service) AltOffers(ctx context.Context, actor models.Actor, report models.ID) ([]AltOffer, error) {
	tx := s.DB.Read(ctx)
	if err := Require(tx, actor, report); err != nil {
		return nil, err
	}
	rows, err := database.All[models.AltOffer](visibleOffers(tx, actor).Where("report_id = ?", report).Order("created_at, id"))
	return lists.Map(rows, offerView), err
}

// OfferAlt proposes a description, in place of any earlier one of the actor's for that image.
func (s *Service) OfferAlt(ctx context.Context, actor models.Actor, id models.ID, wording AltText) (AltOffer, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (AltOffer, error) {
		report, err := Find(tx, actor, id)
		if err != nil {
			return AltOffer{}, err
		}
		if _, err := s.Policy.Authorize(tx, actor, charter.Comment, policies.Subject{Audience: report.Audience, Author: report.AuthorID}); err != nil {
			return AltOffer{}, err
		}
		var p models.Problems
		row := models.AltOffer{
			ID: models.NewID(), ReportID: id, ImageID: wording.Image, MemberID: actor.ID, Text: p.Required("text", wording.Text, images.MaxAlt),
		}
		shown, err := database.Exists(tx.Model(&models.ReportImage{}).Where("revision_id = ? AND image_id = ?", report.RevisionID, wording.Image))
		if err != nil {
			return AltOffer{}, err
		}
		if !shown {
			p.Add("image", models.Msg("alt.error.image"))
		}
		if err := p.Err(); err != nil {
			return AltOffer{}, err
		}
		earlier := tx.Where("report_id = ? AND image_id = ? AND member_id = ?", id, wording.Image, actor.ID).Delete(&models.AltOffer{})
		if earlier.Error != nil {
			return AltOffer{}, earlier.Error
		}
		if err := tx.Create(&row).Error; err != nil || earlier.RowsAffected > 0 || report.By(actor) {
			return offerView(row), err
		}
		return offerView(row), notify.Send(tx, "reply.alt_text", ImagesPath(id), report.AuthorID)
	})
}

// AcceptAlt revises the actor's report with an offered description.
func (s *Service) AcceptAlt(ctx context.Context, actor models.Actor, id models.ID) (Report, error) {
	offer, err := database.One[models.AltOffer](visibleOffers(s.DB.Read(ctx), actor).Where("id = ?", id))
	if err != nil {
		return Report{}, err
	}
	report, err := s.ChangeImages(ctx, actor, offer.ReportID, ImageEdit{Descriptions: []AltText{offerView(offer).AltText}})
	if err != nil {
		return Report{}, err
	}
	return report, s.DismissAlt(ctx, actor, id)
}

// DismissAlt deletes an offer, for the report's author or for whoever made it.
func (s *Service) DismissAlt(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return database.Affected(visibleOffers(tx, actor).Where("id = ?", id).Delete(&models.AltOffer{}))
	})
}

func visibleOffers(tx *database.Tx, actor models.Actor) *gorm.DB {
	own := policies.Reports(tx, actor).Select("reports.id").Where("reports.author_id = ?", actor.ID)
	return tx.Model(&models.AltOffer{}).Where("(member_id = ? OR report_id IN (?))", actor.ID, own)
}

func offerView(row models.AltOffer) AltOffer {
	return AltOffer{ID: row.ID, AltText: AltText{Image: row.ImageID, Text: row.Text}}
}
