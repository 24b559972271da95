package findings

import (
	"context"
	"slices"

	"auditorium/audit/descriptions"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// Publication is what was decided to publish.
type Publication struct {
	Description models.ID
	Version     models.ID
	Revisions   []models.ID
	// Proposal is the vote that decided it, if a vote did.
	Proposal models.ID
}

// FreezeRevisions fixes the latest revisions of a description's reports, or of the named ones, for a publication that is
// about to be decided, and asks each author who has not consented.
func FreezeRevisions(tx *database.Tx, actor models.Actor, description models.ID, named []models.ID) ([]models.ID, error) {
	reports, err := covered(tx, actor, description, named)
	if err != nil {
		return nil, err
	}
	for _, report := range reports {
		if !report.Shareable && report.Moderation == models.ModerationVisible {
			if err := notify.Send(tx, models.NoticeConsentAsked, models.ReportPath(report.ID)+"#consent", report.AuthorID); err != nil {
				return nil, err
			}
		}
	}
	return latestRevisions(reports), nil
}

func covered(tx *database.Tx, actor models.Actor, description models.ID, named []models.ID) ([]models.Report, error) {
	query := tx.Model(&models.Report{})
	if len(named) > 0 {
		query = policies.Reports(tx, actor).Where("reports.id IN ?", slices.Compact(slices.Sorted(slices.Values(named))))
	}
	reports, err := database.All[models.Report](query.Where("reports.id IN (SELECT report_id FROM description_reports WHERE description_id = ?)", description))
	linked := make(map[models.ID]bool, len(reports))
	for _, report := range reports {
		linked[report.ID] = true
	}
	for _, id := range named {
		if err == nil && !linked[id] {
			err = models.Invalid("reports", models.Msg("finding.error.not_linked", "id", string(id)))
		}
	}
	return reports, err
}

func latestRevisions(reports []models.Report) []models.ID {
	return lists.Map(reports, func(r models.Report) models.ID { return r.RevisionID })
}

// Preview is a description's latest version as outsiders would see it if it were published now.
func (s *Service) Preview(ctx context.Context, actor models.Actor, id models.ID) (Finding, error) {
	tx := s.DB.Read(ctx)
	description, err := descriptions.Find(tx, actor, id)
	if err != nil {
		return Finding{}, err
	}
	reports, err := covered(tx, actor, id, nil)
	if err != nil {
		return Finding{}, err
	}
	return s.preview(tx, Publication{Description: id, Version: description.LatestVersionID, Revisions: latestRevisions(reports)})
}

// PreviewProposal is the version and reports that a vote is about, as outsiders would see them.
func (s *Service) PreviewProposal(ctx context.Context, actor models.Actor, id models.ID) (Finding, error) {
	tx := s.DB.Read(ctx)
	proposal, err := database.One[models.Proposal](policies.Proposals(tx, actor).
		Where("id = ? AND subject_id IN (?)", id, policies.Descriptions(tx, actor).Select("id")))
	if err != nil {
		return Finding{}, err
	}
	finding, err := s.preview(tx, Publication{Description: proposal.SubjectID, Version: proposal.Matter.Version, Revisions: proposal.Matter.Revisions})
	return finding.oncePassed(proposal.Kind), err
}

func (s *Service) preview(tx *database.Tx, p Publication) (Finding, error) {
	if _, err := descriptions.FindVersion(tx, p.Version); err != nil {
		return Finding{}, err
	}
	row := models.Finding{DescriptionID: p.Description, VersionID: p.Version, CreatedAt: tx.Now, UpdatedAt: tx.Now}
	finding, err := database.Only(s.compose(tx, []draft{{Finding: row, revisions: p.Revisions}}))
	if err != nil {
		return Finding{}, err
	}
	return finding, loadEvidence(tx, usualEvidence, finding)
}

// Publish makes a finding or, if the description already has one, brings that up to this version and these reports.
func (s *Service) Publish(tx *database.Tx, p Publication) error {
	row := models.Finding{ID: models.NewID(), DescriptionID: p.Description, Moderation: models.ModerationVisible}
	if standing, err := database.One[models.Finding](tx.Where("description_id = ? AND withdrawn_at IS NULL", p.Description)); err == nil {
		row = standing
	} else if !models.IsKind(err, models.KindNotFound) {
		return err
	}
	if err := ledger.Append(tx, models.EntryFindingPublished, "", row.ID, ledger.Details{"version": string(p.Version)}); err != nil {
		return err
	}
	instance, err := database.Instance(tx)
	if err != nil {
		return err
	}
	version, err := descriptions.FindVersion(tx, p.Version)
	if err != nil {
		return err
	}
	row.Minority = version.AcceptedAt == nil || row.Minority && row.VersionID == p.Version
	row.VersionID, row.ProposalID, row.LedgerSeq = p.Version, p.Proposal, instance.LedgerLength
	if len(p.Revisions) > 0 {
		row.KeptSystems = nil // These reports say anew what it is about.
	}
	if err := tx.Save(&row).Error; err != nil {
		return err
	}
	if err := tx.Where("finding_id = ?", row.ID).Delete(&models.FindingReport{}).Error; err != nil {
		return err
	}
	// Selected, because an author may have withdrawn a report since the vote opened.
	err = tx.Exec("INSERT INTO finding_reports (finding_id, revision_id) SELECT ?, id FROM report_revisions WHERE id IN ?", row.ID, p.Revisions).Error
	if err != nil {
		return err
	}
	if err := fulltext.Index(tx, s.Content(), row.ID); err != nil {
		return err
	}
	return s.announceIfChanged(tx, row)
}

// Withdraw takes a local finding down for good. Publishing its description again makes a new one.
func (s *Service) Withdraw(tx *database.Tx, row models.Finding) error {
	if err := tx.Model(&row).Update("withdrawn_at", tx.Now).Error; err != nil {
		return err
	}
	if err := ledger.Append(tx, models.EntryFindingWithdrawn, "", row.ID, nil); err != nil {
		return err
	}
	if err := jobs.OutdateCaches(tx); err != nil {
		return err
	}
	return s.announceIfChanged(tx, row)
}
