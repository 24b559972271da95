package proposals

import (
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Names is what the ids in some proposals stand for, as far as one viewer may know.
type Names struct {
	handles  map[models.ID]string
	versions map[models.ID]models.DescriptionVersion
}

func loadNames(tx *database.Tx, viewer models.Actor, rows []models.Proposal) (n Names, err error) {
	var people, versions []models.ID
	for _, row := range rows {
		people, versions = append(people, row.ProposerID, row.SubjectID), append(versions, row.Matter.Version)
	}
	if n.handles, err = policies.Handles(tx, people); err != nil {
		return n, err
	}
	visible := tx.Select("id", "title").Where("id IN ? AND NOT withdrawn", versions).
		Where("EXISTS (?)", policies.Descriptions(tx, viewer).Select("1").Where("descriptions.id = description_versions.description_id"))
	n.versions, err = database.Keyed(visible, func(v models.DescriptionVersion) models.ID { return v.ID })
	return n, err
}

// Title quotes the title of the version that a proposal is about, unless the viewer may no longer see its description.
func (n Names) Title(proposal models.Proposal) models.Message {
	if version, visible := n.versions[proposal.Matter.Version]; visible {
		return models.Msg("motion.title", "title", version.Title)
	}
	return models.Msg("motion.title.gone")
}

// Subject is the handle of the member whom a proposal is about. It is empty once they have erased their account.
func (n Names) Subject(proposal models.Proposal) string { return n.handles[proposal.SubjectID] }
