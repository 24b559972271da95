package findings

import (
	"maps"
	"slices"

	"auditorium/audit/reports"
	"auditorium/audit/studies"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// draft is a local finding before it is composed: its record, and the report revisions that it covers.
type draft struct {
	models.Finding
	revisions []models.ID
}

// sources is all that a batch of findings is composed from. It is read as a visitor would read it, in a number of
// queries that does not depend on the size of the batch.
type sources struct {
	site         models.Site
	instance     models.Instance
	rules        *policies.Rules
	heads        map[int64]ledger.Head
	descriptions map[models.ID]models.Description
	versions     map[models.ID]models.DescriptionVersion
	// numbers has every version of the descriptions, with nothing but its number.
	numbers map[models.ID]models.DescriptionVersion
	// reports and revisions have only what is public, with its author's consent.
	reports    map[models.ID]models.Report
	revisions  map[models.ID]models.ReportRevision
	receptions map[models.ID]models.Reception
	dissents   map[models.ID][]models.Dissent
	proposals  []models.Proposal
	responses  map[models.ID][]Exchange
	letters    map[models.ID][]models.Letter
	studies    map[models.ID][]studies.Study
	bylines    policies.Bylines
}

func (s *Service) readSources(tx *database.Tx, drafts []draft) (*sources, error) {
	if !tx.Writing() && slices.ContainsFunc(drafts, func(d draft) bool { return len(d.revisions) > manyReports }) {
		tx = s.DB.Read(database.Bulk(tx.Context()))
	}
	from := &sources{site: s.Site}
	var err error
	if from.instance, err = database.Instance(tx); err != nil {
		return nil, err
	}
	if from.rules, err = s.Policy.Version(tx, from.instance.CharterVersion); err != nil {
		return nil, err
	}
	for _, read := range []func(*database.Tx, []draft) error{
		from.readDescriptions, from.readReports, from.readDecisions, from.readResponses, from.readLetters, from.readStudies, from.readBylines,
	} {
		if err := read(tx, drafts); err != nil {
			return nil, err
		}
	}
	return from, nil
}

func (from *sources) readDescriptions(tx *database.Tx, drafts []draft) (err error) {
	ids := lists.Map(drafts, func(d draft) models.ID { return d.DescriptionID })
	if from.descriptions, err = database.Keyed(tx.Where("id IN ?", ids), func(d models.Description) models.ID { return d.ID }); err != nil {
		return err
	}
	versionID := func(v models.DescriptionVersion) models.ID { return v.ID }
	published := lists.Map(drafts, func(d draft) models.ID { return d.VersionID })
	if from.versions, err = database.Keyed(tx.Where("id IN ?", published), versionID); err != nil {
		return err
	}
	if from.numbers, err = database.Keyed(tx.Select("id", "number").Where("description_id IN ?", ids), versionID); err != nil {
		return err
	}
	dissents, err := database.All[models.Dissent](tx.Where("description_id IN ? AND NOT withdrawn", ids).Order("created_at, id"))
	from.dissents = grouped(dissents, func(d models.Dissent) models.ID { return d.DescriptionID })
	return err
}

func (from *sources) readReports(tx *database.Tx, drafts []draft) (err error) {
	ids := slices.Concat(lists.Map(drafts, func(d draft) []models.ID { return d.revisions })...)
	covered := tx.Model(&models.ReportRevision{}).Select("report_id").Where("id IN ?", ids)
	from.reports, err = database.Keyed(policies.Reports(tx, models.Actor{}).Where("reports.shareable AND reports.id IN (?)", covered),
		func(r models.Report) models.ID { return r.ID })
	if err != nil {
		return err
	}
	if from.receptions, err = reports.Receptions(tx, models.Actor{}, slices.Collect(maps.Keys(from.reports))); err != nil {
		return err
	}
	// One that has gone private may be sealed, and must not be read at all.
	consenting := "EXISTS (SELECT 1 FROM reports WHERE reports.id = report_id AND shareable)"
	from.revisions, err = database.Keyed(tx.Omit("evidence").Where("id IN ? AND publishable", ids).Where(consenting),
		func(r models.ReportRevision) models.ID { return r.ID })
	maps.DeleteFunc(from.revisions, func(_ models.ID, r models.ReportRevision) bool { return from.reports[r.ReportID].ID == "" })
	return err
}

func (from *sources) readDecisions(tx *database.Tx, drafts []draft) (err error) {
	subjects := slices.Concat(lists.Map(drafts, func(d draft) []models.ID { return []models.ID{d.DescriptionID, d.ID} })...)
	from.proposals, err = database.All[models.Proposal](tx.Where("subject_id IN ?", subjects).
		Where("state IN ?", []models.ProposalState{models.ProposalPassed, models.ProposalFailed}).Order("closed_at, id"))
	if err != nil {
		return err
	}
	from.heads, err = ledger.Heads(tx, lists.Map(drafts, func(d draft) int64 { return d.LedgerSeq }))
	return err
}

func (from *sources) readResponses(tx *database.Tx, drafts []draft) error {
	ids := lists.Map(drafts, func(d draft) models.ID { return d.ID })
	exchanges, err := ReadExchanges(tx, from.rules.Retests, tx.Where("finding_id IN ? AND NOT held", ids))
	from.responses = grouped(exchanges, func(e Exchange) models.ID { return e.Record.FindingID })
	return err
}

func (from *sources) readBylines(tx *database.Tx, _ []draft) (err error) {
	var authors []models.Authorship
	for _, description := range from.descriptions {
		authors = append(authors, description.Authorship)
	}
	for _, report := range from.reports {
		authors = append(authors, report.Authorship)
	}
	for _, dissents := range from.dissents {
		authors = append(authors, lists.Map(dissents, models.Dissent.Authored)...)
	}
	from.bylines, err = policies.LoadBylines(tx, models.Actor{}, authors)
	return err
}

func grouped[T any](items []T, key func(T) models.ID) map[models.ID][]T {
	groups := map[models.ID][]T{}
	for _, item := range items {
		groups[key(item)] = append(groups[key(item)], item)
	}
	return groups
}
