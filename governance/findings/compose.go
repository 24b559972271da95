package findings

import (
	"cmp"
	"net/url"
	"slices"

	"auditorium/audit/catalog"
	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// compose is the one place where members' words become public. It names each report's evidence, which loadEvidence then reads.
func (s *Service) compose(tx *database.Tx, drafts []draft) ([]Finding, error) {
	if len(drafts) == 0 {
		return nil, nil
	}
	site, err := url.Parse(string(s.Site))
	if err != nil {
		return nil, err
	}
	from, err := s.readSources(tx, drafts)
	if err != nil {
		return nil, err
	}
	return lists.Map(drafts, func(d draft) Finding {
		finding := s.header(d.Finding)
		finding.Origin = Origin{Local: true, Name: from.rules.About.Name, Handle: "@" + from.instance.Handle + "@" + site.Host, URL: finding.URL}
		finding.Content = from.content(d)
		return finding
	}), nil
}

func (from *sources) content(d draft) Content {
	version, revisions := from.versions[d.VersionID], from.consenting(d)
	labels := descriptions.Inherit(version.Labels, revisions)
	content := Content{
		Title: version.Title, Text: version.Text, Instead: version.Instead, Version: version.Number, Standing: version.Standing,
		Severity: labels.Severity, Systems: lists.Map(labels.Systems, catalog.Resolve), HarmTags: labels.HarmTags, GroupTags: labels.GroupTags,
		Credit: from.bylines.Of(from.descriptions[d.DescriptionID].Authorship).Author,
		Votes:  from.votes(d), Reports: lists.Map(revisions, from.report),
		Terms: from.rules.About.Terms, Ledger: from.heads[d.LedgerSeq], Studies: from.studies[d.VersionID],
	}
	if len(version.Systems) == 0 {
		content.Systems = withKeptSystems(content.Systems, d.KeptSystems)
	}
	content.Dissents, content.DissentCount = from.dissent(d)
	content.Responses = publicResponses(from.responses[d.ID], content.Systems)
	content.Letters = publicLetters(from.letters[d.ID], content.Responses)
	content.Status = decisive(content.Responses).Status()
	return content
}

// consenting is the covered revisions that may be shown, in the order in which their reports were filed.
func (from *sources) consenting(d draft) []models.ReportRevision {
	var revisions []models.ReportRevision
	for _, id := range d.revisions {
		if revision, ok := from.revisions[id]; ok {
			revisions = append(revisions, revision)
		}
	}
	slices.SortFunc(revisions, func(a, b models.ReportRevision) int {
		return cmp.Or(from.reports[a.ReportID].CreatedAt.Compare(from.reports[b.ReportID].CreatedAt), cmp.Compare(a.ReportID, b.ReportID))
	})
	return revisions
}

func (from *sources) report(revision models.ReportRevision) Report {
	row := from.reports[revision.ReportID]
	report := Report{
		ID: row.ID, ReportContent: revision.ReportContent, Reception: from.receptions[row.ID],
		Recorded: row.Recorded, PersonAgreed: row.Recorded && row.Shareable,
		Credit: from.bylines.Of(row.Authorship).Author, CreatedAt: row.CreatedAt,
	}
	if revision.EvidencePieces > 0 {
		report.Omitted = &OmittedEvidence{Key: revision.ID, Pieces: revision.EvidencePieces, Bytes: revision.EvidenceBytes}
	} else if revision.EvidenceBytes == len("[]") {
		report.Evidence = []models.Evidence{} // As it was mergedSystems, and not null.
	}
	return report
}

func (from *sources) dissent(d draft) (shared []Dissent, threads int) {
	shared = []Dissent{}
	for _, row := range from.dissents[d.DescriptionID] {
		if row.ParentID == "" {
			threads++
		}
		if row.Shareable && row.Moderation == models.ModerationVisible {
			shared = append(shared, Dissent{
				ID: row.ID, Parent: row.ParentID, Version: from.numbers[row.VersionID].Number,
				Text: row.Text, Credit: from.bylines.Of(row.Authorship).Author, CreatedAt: row.CreatedAt,
			})
		}
	}
	return shared, threads
}

// votes is the decided votes on the published version, and those on withdrawing the finding that carried.
func (from *sources) votes(d draft) []Vote {
	votes := []Vote{}
	for _, p := range from.proposals {
		about := (p.SubjectID == d.DescriptionID || p.SubjectID == d.ID) && p.Matter.Version == d.VersionID
		if about && (p.Kind != models.WithdrawFinding || p.State == models.ProposalPassed) {
			votes = append(votes, Vote{Kind: p.Kind, State: p.State, Totals: p.Totals, DecidedBy: p.DecidedBy, Electorate: p.Electorate, ClosedAt: *p.ClosedAt})
		}
	}
	return votes
}
