package moderation

import (
	"fmt"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// source says how to read, link to and destroy one kind of target. In columns, join and shared, its table is called t.
type source struct {
	table string
	// visible is the scope that decides who can complain about it.
	visible func(*database.Tx, models.Actor) *gorm.DB
	// columns are named as the fields of record.
	columns, join string
	// shared leaves out what is no longer for members to read, whatever moderators have done.
	shared     string
	authorless bool
	path       func(parent, id models.ID) string
	// images finds its files, and purge takes its words away. Each has one parameter, the target's id.
	images string
	purge  []string
}

func (s source) read(tx *database.Tx, ids []models.ID) *gorm.DB {
	query := tx.Table(s.table+" AS t").Select("t.id AS target_id, "+s.columns).Where("t.id IN ?", ids)
	if s.join != "" {
		query = query.Joins(s.join)
	}
	if s.shared != "" {
		query = query.Where(s.shared)
	}
	return query
}

const (
	signed = "t.author_id, t.anonymous, t.moderation, "
	// common is true of a description that was accepted or published. Its author may be gone, so any member can appeal.
	common = `(EXISTS (SELECT 1 FROM description_versions WHERE description_id = t.id AND accepted_at IS NOT NULL)
		OR EXISTS (SELECT 1 FROM findings WHERE description_id = t.id)) AS common, `
	paragraph = " || '\n\n' || "
)

func sources() map[models.TargetKind]source {
	return map[models.TargetKind]source{
		models.TargetReport: {
			table: "reports", visible: policies.Reports, path: own(models.ReportPath), shared: "t.audience <> 'private'",
			columns: signed + "r.id AS edition, r.title, r.evidence, r.observation" + paragraph + "r.harm" + paragraph + "r.fix" + paragraph +
				"r.context" + paragraph + "r.use_case" + paragraph +
				"COALESCE((SELECT string_agg(text, '\n\n' ORDER BY created_at, id) FROM follow_ups WHERE report_id = t.id), '') AS text",
			join:   "JOIN report_revisions r ON r.id = t.revision_id",
			images: "SELECT image_id FROM report_images JOIN report_revisions r ON r.id = revision_id WHERE r.report_id = ?",
		},
		models.TargetComment: {
			table: "comments", visible: policies.Comments, path: models.CommentPath, columns: signed + "t.text, t.report_id AS parent_id",
			join: "JOIN reports r ON r.id = t.report_id", shared: "NOT t.withdrawn AND t.audience <> 'private' AND r.audience <> 'private'",
			purge: []string{"UPDATE comments SET text = '' WHERE id = ?"},
		},
		models.TargetDrive: {
			table: "drives", visible: policies.Drives, path: own(models.DrivePath),
			columns: "t.author_id, t.moderation, t.system AS edition, t.title, t.brief AS text",
			purge:   []string{"UPDATE drives SET title = '', brief = '', system = '' WHERE id = ?"},
		},
		models.TargetExample: {
			table: "examples", visible: policies.Examples, path: func(_, id models.ID) string { return models.ExamplePath(string(id)) },
			columns: signed + "t.title, t.evidence, t.why" + paragraph + "t.nudge AS text",
			images:  "SELECT image_id FROM example_images WHERE example_id = ?",
			purge:   []string{"DELETE FROM examples WHERE id = ?"},
		},
		models.TargetDescription: {
			table: "descriptions", visible: policies.Descriptions, path: own(models.DescriptionPath),
			// Members read both the version in force and any newer one, so either may be what is wrong.
			columns: signed + common + "t.latest_version_id AS edition, v.title, v.text" + paragraph + "v.instead" + paragraph +
				"COALESCE(n.title" + paragraph + "n.text" + paragraph + "n.instead, '') AS text",
			join: `JOIN description_versions v ON v.id = t.version_id
				LEFT JOIN description_versions n ON n.id = t.latest_version_id AND n.id <> v.id`,
			purge: []string{
				`UPDATE description_versions SET title = '', text = '', instead = '', systems = NULL, harm_tags = NULL, group_tags = NULL
					WHERE description_id = ?`,
				"UPDATE stances SET title = '', text = '', instead = '' WHERE description_id = ?",
				"DELETE FROM adopted_findings WHERE finding_id IN (SELECT id FROM findings WHERE description_id = ?)",
			},
		},
		models.TargetVariant: {
			table: "variants", visible: policies.Variants, path: models.VariantPath, columns: signed + "t.wording AS text, t.description_id AS parent_id",
			purge: []string{blankCopies("stances"), blankCopies("stance_changes"), "UPDATE variants SET wording = '' WHERE id = ?"},
		},
		models.TargetDissent: {
			table: "dissents", visible: dissents, path: models.DissentPath, shared: "NOT t.withdrawn",
			columns: signed + "t.text, t.description_id AS parent_id",
			purge:   []string{"UPDATE dissents SET text = '' WHERE id = ?"},
		},
		models.TargetProposal: {
			table: "proposals", visible: forMembers("proposals"), path: own(models.ProposalPath),
			columns: "t.proposer_id AS author_id, t.moderation, t.reason AS text",
			purge:   []string{"UPDATE proposals SET reason = '' WHERE id = ?"},
		},
		models.TargetRemark: {
			table: "remarks", visible: policies.Remarks, path: models.RemarkPath, columns: signed + "t.text, t.proposal_id AS parent_id",
			purge: []string{"UPDATE remarks SET text = '' WHERE id = ?"},
		},
		models.TargetFinding: {
			table: "findings", path: own(models.FindingPath), authorless: true, shared: "t.withdrawn_at IS NULL",
			visible: func(tx *database.Tx, _ models.Actor) *gorm.DB { return policies.Findings(tx) },
			columns: "t.moderation, t.document, v.title, v.text", join: "LEFT JOIN description_versions v ON v.id = t.version_id",
			purge: []string{"UPDATE findings SET document = '{}' WHERE id = ? AND remote_iri <> ''", "DELETE FROM adopted_findings WHERE finding_id = ?"},
		},
		models.TargetReply: {
			table: "outside_replies", visible: underFindings("outside_replies", "NOT held"), path: onFinding("#replies"), authorless: true,
			columns: "t.moderation, t.warning AS title, t.html, t.finding_id AS parent_id", shared: "NOT t.deleted",
			purge: []string{"UPDATE outside_replies SET html = '', warning = '' WHERE id = ?"},
		},
		models.TargetResponse: {
			table: "responses", visible: underFindings("responses", "NOT held AND NOT withdrawn"), path: onFinding("#responses"),
			columns: signed + "t.version AS title, t.text, t.finding_id AS parent_id", shared: "NOT t.withdrawn",
			purge: []string{"UPDATE responses SET text = '', version = '' WHERE id = ?"},
		},
		models.TargetFollowup: {
			table: "followups", path: onFinding("#responses"),
			visible: func(tx *database.Tx, actor models.Actor) *gorm.DB {
				return policies.ForMembers(underFindings("followups", "TRUE")(tx, actor), actor)
			},
			// None is ever shown with a byline, so a sanction must treat each as anonymous.
			columns: "t.author_id, TRUE AS anonymous, t.moderation, t.text, t.finding_id AS parent_id",
			purge:   []string{"UPDATE followups SET text = '' WHERE id = ?"},
		},
		models.TargetMember: {
			table: "members", path: own(models.MemberPath), columns: "t.id AS author_id, t.handle AS title, 'visible' AS moderation",
			visible: func(tx *database.Tx, actor models.Actor) *gorm.DB {
				return policies.ForMembers(tx.Table("members"), actor)
			},
			shared: "t.state = 'active'",
		},
		models.TargetMerge: {
			table: "merges", path: func(_, _ models.ID) string { return "/reports" }, authorless: true,
			columns: "t.duplicate || ' → ' || t.original AS title, 'visible' AS moderation",
		},
	}
}

// blankCopies takes a variant's words out of a table of stances. Its author's own copy does not name it, and is found by its words.
func blankCopies(table string) string {
	return fmt.Sprintf(`UPDATE %[1]s SET wording = '', variant_id = v.id FROM variants v
		WHERE v.id = ? AND v.description_id = %[1]s.description_id AND (v.id = %[1]s.variant_id OR v.wording = %[1]s.wording)`, table)
}

func own(path func(models.ID) string) func(_, id models.ID) string {
	return func(_, id models.ID) string { return path(id) }
}

func onFinding(fragment string) func(finding, _ models.ID) string {
	return func(finding, _ models.ID) string { return models.FindingPath(finding) + fragment }
}

func forMembers(table string) func(*database.Tx, models.Actor) *gorm.DB {
	return func(tx *database.Tx, actor models.Actor) *gorm.DB {
		return policies.ForMembers(tx.Table(table).Where("moderation = ?", models.ModerationVisible), actor)
	}
}

func dissents(tx *database.Tx, actor models.Actor) *gorm.DB {
	return forMembers("dissents")(tx, actor).Where("description_id IN (?)", policies.DescriptionPlaces(tx, actor).Select("id"))
}

func underFindings(table, shown string) func(*database.Tx, models.Actor) *gorm.DB {
	return func(tx *database.Tx, _ models.Actor) *gorm.DB {
		return tx.Table(table).Where(shown).
			Where("moderation = ? AND finding_id IN (?)", models.ModerationVisible, policies.Findings(tx).Select("findings.id"))
	}
}
