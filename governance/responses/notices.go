package responses

import (
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
)

// Anchor is the place of a finding's responses on its page.
func Anchor(finding models.ID) string { return models.FindingPath(finding) + "#responses" }

// publish makes a new response part of its local finding. A claimed fix invites every member to retest it; anything
// else is told to those whose words are in the finding.
func (s *Service) publish(tx *database.Tx, row models.Response) error {
	kind, audience := models.NoticeResponse, reporters
	switch row.Kind {
	case models.ResponseFixed:
		kind, audience = models.NoticeRetestAsked, everyMember
	case models.ResponseQuestion:
		kind = models.NoticeQuestion
	}
	told, err := audience(tx, row.FindingID)
	if err != nil {
		return err
	}
	if err := notify.Send(tx, kind, Anchor(row.FindingID), told...); err != nil {
		return err
	}
	return s.Findings.Announce(tx, row.FindingID)
}

// reporters is the authors of a finding's description and of the reports that it covers.
func reporters(tx *database.Tx, finding models.ID) ([]models.ID, error) {
	return database.Column[models.ID](tx.Model(&models.Member{}).Where(`id IN (
		SELECT reports.author_id FROM finding_reports
			JOIN report_revisions ON report_revisions.id = finding_reports.revision_id
			JOIN reports ON reports.id = report_revisions.report_id WHERE finding_reports.finding_id = ?
		UNION SELECT descriptions.author_id FROM findings
			JOIN descriptions ON descriptions.id = findings.description_id WHERE findings.id = ?)`, finding, finding), "id")
}

func everyMember(tx *database.Tx, _ models.ID) ([]models.ID, error) {
	return database.Column[models.ID](tx.Model(&models.Member{}).Where("role = ? AND state = ?", models.RoleMember, models.MemberActive), "id")
}
