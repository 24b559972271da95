package ledger

import (
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// names is what the ids in some entries stand for today, as far as one reader may know.
type names struct {
	handles, paths map[models.ID]string
	// titles is by version, and by finding.
	titles map[models.ID]string
	votes  map[models.ID]models.Proposal
}

func loadNames(tx *database.Tx, reader models.Actor, rows []models.LedgerEntry) (n names, err error) {
	var ids []models.ID
	for _, row := range rows {
		ids = append(ids, row.ActorID, row.SubjectID)
		for _, value := range row.Details {
			ids = append(ids, models.ID(value))
		}
	}
	n.votes, err = database.Keyed(tx.Select("id", "kind", "subject_id", "matter").Where("id IN ?", ids), func(p models.Proposal) models.ID { return p.ID })
	if err != nil {
		return n, err
	}
	if n.paths, err = loadPaths(tx, reader, ids); err != nil {
		return n, err
	}
	for id, vote := range n.votes {
		n.paths[id], ids = models.ProposalPath(id), append(ids, vote.SubjectID, vote.Matter.Version)
	}
	if n.handles, err = policies.Handles(tx, ids); err != nil {
		return n, err
	}
	n.titles, err = loadTitles(tx, reader, ids)
	return n, err
}

func loadPaths(tx *database.Tx, reader models.Actor, ids []models.ID) (map[models.ID]string, error) {
	paths := map[models.ID]string{}
	findings, err := database.Column[models.ID](policies.Findings(tx).Where("findings.id IN ?", ids), "findings.id")
	if err != nil {
		return nil, err
	}
	for _, id := range findings {
		paths[id] = models.FindingPath(id)
	}
	acts, err := database.Column[models.ID](policies.Acts(tx, reader).Where("moderation_acts.id IN ?", ids), "id")
	for _, id := range acts {
		paths[id] = models.ActPath(id)
	}
	return paths, err
}

func loadTitles(tx *database.Tx, reader models.Actor, ids []models.ID) (map[models.ID]string, error) {
	rows, err := database.All[struct {
		Version, Finding models.ID
		Title            string
	}](tx.Table("description_versions v").Select("v.id AS version, f.id AS finding, v.title").Joins("LEFT JOIN findings f ON f.version_id = v.id").
		Where("v.id IN ? OR v.id IN (SELECT version_id FROM findings WHERE id IN ?)", ids, ids).
		Where("v.description_id IN (?)", policies.Descriptions(tx, reader).Select("id")))
	titles := map[models.ID]string{}
	for _, row := range rows {
		if titles[row.Version] = row.Title; row.Finding != "" {
			titles[row.Finding] = row.Title
		}
	}
	return titles, err
}
