package home

import (
	"regexp"

	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

var recordPath = regexp.MustCompile(`^/(reports|descriptions|proposals|findings)/([a-z0-9]+)`)

// Titles names what notifications point to. It implements notify.Titles.
type Titles struct {
	Site      models.Site
	Proposals *proposals.Service
}

// Of names the reports, descriptions, votes and findings that paths lead to or into, if the actor may see them.
func (t Titles) Of(tx *database.Tx, actor models.Actor, paths []string) (map[string]string, error) {
	wanted := map[string][]models.ID{}
	for _, path := range paths {
		if match := recordPath.FindStringSubmatch(path); match != nil {
			wanted[match[1]] = append(wanted[match[1]], models.ID(match[2]))
		}
	}
	byID := map[models.ID]string{}
	for collection, ids := range wanted {
		found, err := t.titled(tx, actor, collection, ids)
		if err != nil {
			return nil, err
		}
		for _, headline := range found {
			byID[headline.ID] = headline.Title
		}
	}
	titles := map[string]string{}
	for _, path := range paths {
		if match := recordPath.FindStringSubmatch(path); match != nil {
			titles[path] = byID[models.ID(match[2])]
		}
	}
	return titles, nil
}

func (t Titles) titled(tx *database.Tx, actor models.Actor, collection string, ids []models.ID) ([]Headline, error) {
	switch collection {
	case "reports":
		shared, err := sharedReports(tx, actor)
		if err != nil {
			return nil, err
		}
		return reportHeadlines(t.Site, shared.Where("reports.id IN ?", ids))
	case "descriptions":
		return descriptionHeadlines(t.Site, policies.Descriptions(tx, actor).Where("descriptions.id IN ?", ids))
	case "findings":
		var found []Headline
		err := policies.Findings(tx).Joins("JOIN description_versions v ON v.id = findings.version_id").
			Select("findings.id, v.title").Where("findings.id IN ?", ids).Scan(&found).Error
		return found, err
	}
	rows, err := database.All[models.Proposal](policies.Proposals(tx, actor).Where("proposals.id IN ?", ids))
	if err != nil {
		return nil, err
	}
	votes, err := t.Proposals.Views(tx, actor, rows)
	return lists.Map(votes, func(p proposals.Proposal) Headline { return Headline{ID: p.ID, Title: p.Question} }), err
}
