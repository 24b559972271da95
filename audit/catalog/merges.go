package catalog

import (
	"auditorium/internal/database"
	"auditorium/models"
)

// Merges is the duplicates that this community's moderators have joined. They decide where things are filed and found.
type Merges struct{ originals map[mergedName]string }

type mergedName struct {
	kind models.MergeKind
	name string
}

// LoadMerges reads those that are in force.
func LoadMerges(tx *database.Tx) (Merges, error) {
	rows, err := database.All[models.Merge](tx.Where("in_force"))
	merges := Merges{originals: make(map[mergedName]string, len(rows))}
	for _, row := range rows {
		merges.originals[mergedName{row.Kind, row.Duplicate}] = row.Original
	}
	return merges, err
}

// System is the id under which a system of this name is filed.
func (m Merges) System(name string) models.SystemID {
	return models.SystemID(m.Original(models.MergeSystems, string(Resolve(name).ID)))
}

// Tag is the tag under which this one is filed.
func (m Merges) Tag(tag models.Tag) models.Tag {
	return models.Tag(m.Original(models.MergeTags, string(Normalize(tag))))
}

// Original follows a name through every merge. Undoing one cannot make a circle, and making one that would is refused.
func (m Merges) Original(kind models.MergeKind, name string) string {
	for {
		original, merged := m.originals[mergedName{kind, name}]
		if !merged {
			return name
		}
		name = original
	}
}
