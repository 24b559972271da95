package policies

import (
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// openTo is the audiences whose content a role may read without being its author.
// Both the enforcer and the scopes are built from it, and no charter changes it.
func openTo(role models.Role) []models.Audience {
	if role == models.RoleMember || role == models.RoleModerator {
		return []models.Audience{models.AudienceMembers, models.AudiencePublic}
	}
	return []models.Audience{models.AudiencePublic}
}

// Reports selects the reports that the actor may see, less any of their own that the lock has shut.
func Reports(tx *database.Tx, actor models.Actor) *gorm.DB {
	query := ReportsEvenIfShut(tx, actor)
	if shut, _ := sealing.KeyringOf(tx.Context()).Shut(); len(shut) > 0 {
		latest := tx.Table("report_revisions latest").Select("1").Where("latest.id = reports.revision_id")
		return query.Where("(reports.audience <> ? OR EXISTS (?))", models.AudiencePrivate, sealing.WithoutShut(latest, "report_revisions latest"))
	}
	return query
}

// ReportsEvenIfShut is for finding one report, so that its author is told that it is shut and not that it is gone.
func ReportsEvenIfShut(tx *database.Tx, actor models.Actor) *gorm.DB {
	return Unmoderated(tx.Model(&models.Report{}), "reports", actor).
		Where("(reports.audience IN ? OR reports.author_id = ?)", openTo(actor.Role), actor.ID)
}

// Descriptions selects the descriptions that the actor may see. Outsiders see a description only as a finding.
func Descriptions(tx *database.Tx, actor models.Actor) *gorm.DB {
	return ForMembers(Unmoderated(tx.Model(&models.Description{}), "descriptions", actor), actor).Where("NOT descriptions.withdrawn")
}

// Proposals selects the proposals that the actor may see. Moderation hides a proposal's reason, never the vote.
func Proposals(tx *database.Tx, actor models.Actor) *gorm.DB {
	return ForMembers(tx.Model(&models.Proposal{}), actor)
}

// Findings selects the findings that stand, local and received. They are public.
func Findings(tx *database.Tx) *gorm.DB {
	return Unblocked(tx.Model(&models.Finding{}), "findings.remote_actor").
		Where("findings.withdrawn_at IS NULL AND findings.moderation = ?", models.ModerationVisible).
		Where(`NOT EXISTS (SELECT 1 FROM descriptions moderated
			WHERE moderated.id = findings.description_id AND moderated.moderation <> ?)`, models.ModerationVisible)
}

// UnderFindings is the visible rows of a table whose finding_id names a finding that stands.
func UnderFindings(tx *database.Tx, table string) *gorm.DB {
	return tx.Table(table).Where("moderation = ? AND finding_id IN (?)", models.ModerationVisible, Findings(tx).Select("findings.id"))
}

// FindingsWithRevision is for EXISTS in a query on report_revisions: the standing findings that cover the row.
func FindingsWithRevision(tx *database.Tx) *gorm.DB {
	return Findings(tx).Select("1").Joins("JOIN finding_reports link ON link.finding_id = findings.id").Where("link.revision_id = report_revisions.id")
}

// Unmoderated narrows a query on a content table to what moderators have left in view, and the actor's own hidden rows.
func Unmoderated(query *gorm.DB, table string, actor models.Actor) *gorm.DB {
	return query.Where("("+table+".moderation = ? OR ("+table+".moderation = ? AND "+table+".author_id = ?))",
		models.ModerationVisible, models.ModerationHidden, actor.ID)
}

// Readable is Unmoderated for one record in hand, such as a post whose place in a thread is shown either way.
func Readable(state models.ModerationState, authorship models.Authorship, actor models.Actor) bool {
	return state == models.ModerationVisible || state == models.ModerationHidden && authorship.By(actor)
}

// ForMembers empties the query for anyone else.
func ForMembers(query *gorm.DB, actor models.Actor) *gorm.DB {
	if actor.IsMember() {
		return query
	}
	return query.Where("1 = 0")
}
