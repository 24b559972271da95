package illustrations

import (
	"context"

	"gorm.io/gorm"

	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Offer is a Wording that waits for the report's author. It does not say who offered it.
type Offer struct {
	ID models.ID `json:"id"`
	Wording
}

// Offers lists those on a report: all of them for its author, and for anyone else their own.
func (s *Service) Offers(ctx context.Context, actor models.Actor, report models.ID) ([]Offer, error) {
	tx := s.DB.Read(ctx)
	if err := reports.Require(tx, actor, report); err != nil {
		return nil, err
	}
	rows, err := database.All[models.AltOffer](visible(tx, actor).Where("report_id = ?", report).Order("created_at, id"))
	return database.Map(rows, view), err
}

// Offer proposes a description, in place of any earlier one of the actor's for that image.
func (s *Service) Offer(ctx context.Context, actor models.Actor, id models.ID, wording Wording) (Offer, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Offer, error) {
		report, err := reports.Find(tx, actor, id)
		if err != nil {
			return Offer{}, err
		}
		if _, err := s.Policy.Authorize(tx, actor, charter.Comment, policies.Subject{Audience: report.Audience, Author: report.AuthorID}); err != nil {
			return Offer{}, err
		}
		var p models.Problems
		row := models.AltOffer{
			ID: models.NewID(), ReportID: id, ImageID: wording.Image, MemberID: actor.ID, Text: p.Required("text", wording.Text, images.MaxAlt),
		}
		shown, err := database.Exists(tx.Model(&models.ReportImage{}).Where("revision_id = ? AND image_id = ?", report.RevisionID, wording.Image))
		if err != nil {
			return Offer{}, err
		}
		if !shown {
			p.Add("image", models.Msg("alt.error.image"))
		}
		if err := p.Err(); err != nil {
			return Offer{}, err
		}
		earlier := tx.Where("report_id = ? AND image_id = ? AND member_id = ?", id, wording.Image, actor.ID).Delete(&models.AltOffer{})
		if earlier.Error != nil {
			return Offer{}, earlier.Error
		}
		if err := tx.Create(&row).Error; err != nil || earlier.RowsAffected > 0 || report.By(actor) {
			return view(row), err
		}
		return view(row), notify.Send(tx, "reply.alt_text", Path(id), report.AuthorID)
	})
}

// Accept revises the actor's report with an offered description.
func (s *Service) Accept(ctx context.Context, actor models.Actor, id models.ID) (reports.Report, error) {
	offer, err := database.One[models.AltOffer](visible(s.DB.Read(ctx), actor).Where("id = ?", id))
	if err != nil {
		return reports.Report{}, err
	}
	report, err := s.ChangeReport(ctx, actor, offer.ReportID, Edit{Descriptions: []Wording{view(offer).Wording}})
	if err != nil {
		return reports.Report{}, err
	}
	return report, s.Dismiss(ctx, actor, id)
}

// Dismiss deletes an offer, for the report's author or for whoever made it.
func (s *Service) Dismiss(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return database.Affected(visible(tx, actor).Where("id = ?", id).Delete(&models.AltOffer{}))
	})
}

func visible(tx *database.Tx, actor models.Actor) *gorm.DB {
	own := policies.Reports(tx, actor).Select("reports.id").Where("reports.author_id = ?", actor.ID)
	return tx.Model(&models.AltOffer{}).Where("(member_id = ? OR report_id IN (?))", actor.ID, own)
}

func view(row models.AltOffer) Offer {
	return Offer{ID: row.ID, Wording: Wording{Image: row.ImageID, Text: row.Text}}
}
