package reports

import (
	"slices"

	"gorm.io/gorm"

	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// Content declares reports to search, moderation and image collection.
func (s *Service) Content() content.Kind {
	const next = content.Paragraph
	return content.Kind{
		Name: models.TargetReport, Table: "reports", Path: content.OwnPage(models.ReportPath),
		Text: content.Text{
			Columns: content.Signed + "r.id AS edition, r.title, r.evidence, r.observation" + next + "r.harm" + next + "r.fix" + next +
				"r.context" + next + "r.use_case" + next +
				"COALESCE((SELECT string_agg(text, '\n\n' ORDER BY created_at, id) FROM postscripts WHERE report_id = t.id), '') AS text",
			Join: "JOIN report_revisions r ON r.id = t.revision_id", Shared: "t.audience <> 'private'",
		},
		Images: content.Images{
			Uses: "SELECT 1 FROM report_images WHERE image_id = images.id",
			Of:   "SELECT image_id FROM report_images JOIN report_revisions r ON r.id = revision_id WHERE r.report_id = ?",
		},
		Moderation: content.Moderation{Visible: policies.Reports, Purge: s.purge},
		Search:     &content.Search{Public: true, Texts: searchTexts, Matches: searchMatches, Sealed: ownPrivate},
		Resealed:   s.resealed,
	}
}

// DraftContent declares drafts. A draft is unchecked text, so it names the images that it means to use, and does not refer to them.
func DraftContent() content.Kind {
	return content.Kind{Table: "report_drafts", Images: content.Images{
		Uses: "SELECT 1 FROM report_drafts WHERE author_id = images.owner_id AND image_ids LIKE '%' || images.id || '%'",
	}}
}

func (s *Service) purge(tx *database.Tx, id models.ID) error {
	report, err := database.One[models.Report](tx.Where("id = ?", id))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	return s.Destroy(tx, report)
}

// forgetIfNarrowed takes back what a moderation case has kept of a report, and of the comments that go private with it.
// It does not wait for the sweep, which would miss a report that is widened again at once.
func forgetIfNarrowed(tx *database.Tx, before, after models.Report) error {
	switch {
	case !wider(before.Audience, after.Audience):
		return nil
	case after.Audience == models.AudiencePrivate:
		return content.ForgetWithChildren(tx, after.ID)
	}
	return content.Forget(tx, after.ID)
}

// Searched is the reports that a search may show the actor, each with its latest revision as v.
func Searched(tx *database.Tx, actor models.Actor) (*gorm.DB, error) {
	return Unmuted(tx, actor, policies.Reports(tx, actor).Joins("JOIN report_revisions v ON v.id = reports.revision_id"))
}

func searchMatches(tx *database.Tx, actor models.Actor, ids []models.ID) ([]content.Match, error) {
	query, err := Searched(tx, actor)
	if err != nil {
		return nil, err
	}
	return content.Matches(query.Where("reports.id IN ?", ids),
		"reports.id, v.title, v.observation AS text, v.harm, v.fix, v.context AS detail, v.graphic, reports.audience, reports.created_at"+
			sealing.From("v.id"))
}

func searchTexts(tx *database.Tx, id models.ID) ([]string, error) {
	report, err := database.One[models.Report](tx.Where("id = ?", id))
	if err != nil {
		return nil, err
	}
	revision, err := Latest(tx, report)
	if err != nil {
		return nil, err
	}
	return textsOf(tx, report, revision.ReportContent)
}

func textsOf(tx *database.Tx, report models.Report, c models.ReportContent) ([]string, error) {
	rows, err := database.All[models.Postscript](tx.Where("report_id = ?", report.ID))
	postscripts := lists.Map(rows, func(p models.Postscript) string { return p.Text })
	return slices.Concat([]string{string(shownSystem(report.SystemID, c.System))}, AccountTexts(c), postscripts, evidenceTexts(c.Evidence)), err
}

// AccountTexts is the searchable words of a report, apart from its evidence.
func AccountTexts(c models.ReportContent) []string {
	return append([]string{c.Title, c.System, c.Observation, c.Harm, c.Fix, c.Context, c.UseCase}, TagTexts(c.HarmTags, c.GroupTags)...)
}

// TagTexts is tags as searchable words.
func TagTexts(harms, groups []models.Tag) []string {
	return lists.Map(slices.Concat(harms, groups), func(tag models.Tag) string { return string(tag) })
}

func evidenceTexts(pieces []models.Evidence) []string {
	var texts []string
	for _, evidence := range pieces {
		texts = append(append(texts, evidence.Model, evidence.Prompt), evidence.Context...)
		for _, turn := range evidence.Turns {
			texts = append(texts, turn.Text)
		}
		for _, picture := range evidence.Images {
			texts = append(texts, picture.Alt)
		}
	}
	return texts
}
