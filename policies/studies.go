package policies

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Studies selects the studies that the actor may see. Outsiders see those that travel with a finding.
func Studies(tx *database.Tx, actor models.Actor) *gorm.DB {
	query := Unblocked(tx.Model(&models.Study{}), "studies.remote_actor")
	if actor.IsMember() {
		return Unmoderated(query, "studies", actor).Where("(EXISTS (?) OR EXISTS (?))",
			Descriptions(tx, actor).Select("1").Where("descriptions.id = studies.description_id"),
			Findings(tx).Select("1").Where("findings.id = studies.finding_id"))
	}
	return query.Where("studies.moderation = ? AND studies.state = ? AND studies.judged_by >= studies.min_judges", models.ModerationVisible, models.StudyClosed).
		Where("EXISTS (?)", Findings(tx).Select("1").
			Where("(findings.id = studies.finding_id OR (findings.description_id = studies.description_id AND findings.version_id = studies.version_id))"))
}

// CaseConsent is for EXISTS in a query on study_cases: the row's report, unless its author has since edited it,
// narrowed its audience or withdrawn their consent.
func CaseConsent(tx *database.Tx) *gorm.DB {
	return tx.Table("reports consenting").Select("1").Joins("JOIN report_revisions copied ON copied.report_id = consenting.id").
		Where("copied.id = study_cases.revision_id AND copied.publishable AND (consenting.shareable OR NOT study_cases.shareable)").
		Where("(consenting.audience IN (study_cases.audience, ?) OR study_cases.audience = ?)", models.AudiencePublic, models.AudiencePrivate)
}

// StudyCases selects the cases whose words the actor may read. One that waits for an answer is its author's alone.
func StudyCases(tx *database.Tx, actor models.Actor) *gorm.DB {
	report := CaseConsent(tx).Where("consenting.moderation = ?", models.ModerationVisible)
	unreported := "study_cases.report_id IS NULL"
	if !actor.IsMember() {
		report, unreported = report.Where("consenting.shareable"), unreported+" AND study_cases.shareable"
	}
	return tx.Model(&models.StudyCase{}).
		Where("(study_cases.state = ? OR (study_cases.state = ? AND study_cases.author_id = ?))", models.CaseAgreed, models.CaseAsked, actor.ID).
		Where("(("+unreported+") OR EXISTS (?))", report).
		Where("EXISTS (?)", Studies(tx, actor).Select("1").Where("studies.id = study_cases.study_id"))
}

// StudyReplies selects the replies that the actor may read. Until a study closes, nothing else of the row may be shown.
func StudyReplies(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.StudyReply{}).Where("study_replies.state = ?", models.OutputDone).
		Where("EXISTS (?)", StudyCases(tx, actor).Select("1").Where("study_cases.id = study_replies.case_id"))
}
