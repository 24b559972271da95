package sheets

import (
	"context"
	"time"

	"auditorium/audit/reports"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

const timeToClaim = 30 * 24 * time.Hour

// ClaimLink hands a recorded report to the member who uses it.
type ClaimLink struct {
	URL       string    `json:"url" doc:"It ends in the secret, which is shown only now."`
	ExpiresAt time.Time `json:"expires_at"`
}

// Offer is what a claim link would hand over.
type Offer struct {
	models.ReportContent
	Audience models.Audience `json:"audience"`
	Recorder string          `json:"recorder" doc:"Empty if they recorded it anonymously."`
	Mine     bool            `json:"mine,omitempty" doc:"The caller recorded it, and cannot claim it."`
}

// Claiming is how the real author takes a report over.
type Claiming struct {
	Anonymous bool `json:"anonymous,omitempty"`
}

// NewClaimLink makes the link for one of the actor's recorded reports. Any earlier one stops working.
func (s *Service) NewClaimLink(ctx context.Context, actor models.Actor, id models.ID) (ClaimLink, error) {
	secret, hash := accounts.NewSecret()
	return database.Change(ctx, s.DB, func(tx *database.Tx) (ClaimLink, error) {
		if err := policies.RequireGoodStanding(actor); err != nil {
			return ClaimLink{}, err
		}
		report, err := reports.Find(tx, actor, id)
		if err != nil {
			return ClaimLink{}, err
		}
		if !report.By(actor) || !report.Recorded || report.Moderation != models.ModerationVisible {
			return ClaimLink{}, models.Forbidden(models.Msg("claim.error.not_recorded"))
		}
		link := ClaimLink{URL: s.Site.URL(models.ClaimPath(secret)), ExpiresAt: tx.Now.Add(timeToClaim)}
		return link, database.Affected(tx.Model(&models.SheetRow{}).Where("report_id = ?", id).
			Updates(models.SheetRow{ClaimHash: hash, ClaimUntil: &link.ExpiresAt}))
	})
}

// Offer shows a member what a link would hand over, and changes nothing.
func (s *Service) Offer(ctx context.Context, actor models.Actor, secret string) (Offer, error) {
	tx := s.DB.Read(ctx)
	_, report, err := findOffered(tx, actor, secret)
	if err != nil {
		return Offer{}, err
	}
	revision, err := reports.Latest(tx, report)
	if err != nil {
		return Offer{}, err
	}
	bylines, err := policies.LoadBylines(tx, actor, []models.Report{report})
	return Offer{ReportContent: revision.ReportContent, Audience: report.Audience, Recorder: bylines.Of(report.Authorship).Author, Mine: report.By(actor)}, err
}

// Claim makes the report and its images the actor's own, and spends the link.
func (s *Service) Claim(ctx context.Context, actor models.Actor, secret string, claiming Claiming) (reports.Report, error) {
	id, err := database.Change(ctx, s.DB, func(tx *database.Tx) (models.ID, error) {
		row, report, err := findOffered(tx, actor, secret)
		if err != nil {
			return "", err
		}
		if report.By(actor) {
			return "", models.Forbidden(models.Msg("claim.error.yours"))
		}
		author, err := policies.Sign(actor, claiming.Anonymous, false)
		if err != nil {
			return "", err
		}
		if err := s.Images.HandOver(tx, report.ID, actor.ID); err != nil {
			return "", err
		}
		if err := s.Reports.HandOver(tx, report, author); err != nil {
			return "", err
		}
		row.State, row.ReportID, row.ClaimHash, row.ClaimUntil = models.RowClaimed, "", "", nil
		if err := tx.Save(&row).Error; err != nil {
			return "", err
		}
		return report.ID, notify.Send(tx, models.NoticeClaimed, models.SheetPath(row.SheetID), report.AuthorID)
	})
	if err != nil {
		return reports.Report{}, err
	}
	return s.Reports.Get(ctx, actor, id)
}

func findOffered(tx *database.Tx, actor models.Actor, secret string) (row models.SheetRow, report models.Report, err error) {
	if err = policies.RequireMember(actor); err != nil {
		return row, report, err
	}
	if row, err = database.One[models.SheetRow](tx.Where("claim_hash = ? AND claim_until > ?", accounts.HashSecret(secret), tx.Now)); err == nil {
		report, err = database.One[models.Report](tx.Where("id = ? AND moderation = ?", row.ReportID, models.ModerationVisible))
	}
	return row, report, models.IfNotFound(err, &models.Error{Kind: models.KindNotFound, Message: models.Msg("claim.error.spent")})
}
