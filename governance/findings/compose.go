package findings

import (
	"auditorium/audit/catalog"
	"auditorium/audit/descriptions"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// compose is the one place where members' words become public. It reads everything as a visitor would.
func (s *Service) compose(tx *database.Tx, view Finding, row models.Finding, revisions []models.ID) (Finding, error) {
	description, err := database.One[models.Description](tx.Where("id = ?", row.DescriptionID))
	if err != nil {
		return view, err
	}
	version, err := descriptions.FindVersion(tx, row.VersionID)
	if err != nil {
		return view, err
	}
	bylines, err := policies.LoadBylines(tx, models.Actor{}, []models.Description{description})
	if err != nil {
		return view, err
	}
	reports, consenting, err := consentingReports(tx, revisions)
	if err != nil {
		return view, err
	}
	labels := descriptions.Inherit(version.Labels, consenting)
	view.Content = Content{
		Title: version.Title, Text: version.Text, Instead: version.Instead, Version: version.Number, Standing: version.Standing,
		Severity: labels.Severity, Systems: database.Map(labels.Systems, catalog.Resolve), HarmTags: labels.HarmTags, GroupTags: labels.GroupTags,
		Credit: bylines.Of(description.Authorship).Author, Reports: reports, Status: Unanswered,
	}
	if view.Dissents, view.DissentCount, err = consentingDissent(tx, description.ID); err != nil {
		return view, err
	}
	if view.Votes, err = votesOn(tx, row); err != nil {
		return view, err
	}
	return s.vouch(tx, view, row)
}

// vouch adds who stands behind the finding, and on what terms.
func (s *Service) vouch(tx *database.Tx, view Finding, row models.Finding) (Finding, error) {
	instance, err := database.Instance(tx)
	if err != nil {
		return view, err
	}
	rules, err := s.Policy.Version(tx, instance.CharterVersion)
	if err != nil {
		return view, err
	}
	heads, err := ledger.Heads(tx, []int64{row.LedgerSeq})
	if err != nil {
		return view, err
	}
	view.Terms, view.Ledger = rules.About.Terms, heads[row.LedgerSeq]
	view.Origin, err = s.localOrigin(instance, rules, view.URL)
	return view, err
}

func consentingReports(tx *database.Tx, ids []models.ID) ([]Report, []models.ReportRevision, error) {
	covered := tx.Model(&models.ReportRevision{}).Select("report_id").Where("id IN ?", ids)
	rows, err := database.All[models.Report](
		policies.Reports(tx, models.Actor{}).Where("reports.shareable AND reports.id IN (?)", covered).Order("created_at, id"))
	if err != nil {
		return nil, nil, err
	}
	publishable, err := database.Keyed(tx.Where("id IN ? AND publishable", ids), func(r models.ReportRevision) models.ID { return r.ReportID })
	if err != nil {
		return nil, nil, err
	}
	bylines, err := policies.LoadBylines(tx, models.Actor{}, rows)
	var reports []Report
	var revisions []models.ReportRevision
	for _, row := range rows {
		if revision, ok := publishable[row.ID]; ok {
			revisions = append(revisions, revision)
			reports = append(reports, Report{
				ID: row.ID, ReportContent: revision.ReportContent, Credit: bylines.Of(row.Authorship).Author, CreatedAt: row.CreatedAt,
			})
		}
	}
	return reports, revisions, err
}

func consentingDissent(tx *database.Tx, description models.ID) (shared []Dissent, threads int, err error) {
	rows, err := database.All[models.Dissent](tx.Where("description_id = ? AND NOT withdrawn", description).Order("created_at, id"))
	if err != nil {
		return nil, 0, err
	}
	versions, err := database.Keyed(tx.Select("id", "number").Where("description_id = ?", description),
		func(v models.DescriptionVersion) models.ID { return v.ID })
	if err != nil {
		return nil, 0, err
	}
	bylines, err := policies.LoadBylines(tx, models.Actor{}, rows)
	for _, row := range rows {
		if row.ParentID == "" {
			threads++
		}
		if row.Shareable && row.Moderation == models.ModerationVisible {
			shared = append(shared, Dissent{
				ID: row.ID, Parent: row.ParentID, Version: versions[row.VersionID].Number,
				Text: row.Text, Credit: bylines.Of(row.Authorship).Author, CreatedAt: row.CreatedAt,
			})
		}
	}
	return shared, threads, err
}

// votesOn is the decided votes on the published version, and those on withdrawing the finding that carried.
func votesOn(tx *database.Tx, row models.Finding) ([]Vote, error) {
	proposals, err := database.All[models.Proposal](tx.Where("subject_id IN ?", []models.ID{row.DescriptionID, row.ID}).
		Where("state IN ?", []models.ProposalState{models.ProposalPassed, models.ProposalFailed}).Order("closed_at, id"))
	var votes []Vote
	for _, p := range proposals {
		if p.Matter.Version == row.VersionID && (p.Kind != models.WithdrawFinding || p.State == models.ProposalPassed) {
			votes = append(votes, Vote{Kind: p.Kind, State: p.State, Totals: p.Totals, DecidedBy: p.DecidedBy, Electorate: p.Electorate, ClosedAt: *p.ClosedAt})
		}
	}
	return votes, err
}
