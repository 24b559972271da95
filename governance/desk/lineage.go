package desk

import (
	"slices"
	"strings"

	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/models"
)

// lineage says which findings are one description in several communities.
type lineage struct {
	// sources has what each finding was taken up from.
	sources map[models.ID]models.Source
	// kin is a union-find forest over findings' addresses and wordings.
	kin map[string]string
}

// readLineage joins a finding to the one that it was taken up from, even if that has not arrived here, and to any with
// the same title and opening words.
func readLineage(tx *database.Tx, standing []*findings.Summary) (lineage, error) {
	type link struct {
		ID     models.ID
		Source models.Source `gorm:"serializer:json"`
	}
	received, err := database.All[link](tx.Table("remote_posts").Select("finding_id AS id, based_on AS source").Where("based_on LIKE '{%'"))
	if err != nil {
		return lineage{}, err
	}
	local, err := database.All[link](tx.Table("provenances").Select("findings.id, provenances.source").
		Joins("JOIN findings ON findings.description_id = provenances.description_id"))
	l := lineage{sources: map[models.ID]models.Source{}, kin: map[string]string{}}
	for _, link := range slices.Concat(received, local) {
		l.sources[link.ID] = link.Source
	}
	for _, f := range standing {
		l.join(f.Origin.URL, strings.Join(strings.Fields(strings.ToLower(f.Title+" ¶ "+f.Excerpt)), " "))
		if source := l.sources[f.ID]; source.URL != "" {
			l.join(f.Origin.URL, source.URL)
		}
	}
	return l, err
}

func (l lineage) join(a, b string) {
	if a, b = l.root(a), l.root(b); a != b {
		l.kin[a] = b
	}
}

func (l lineage) root(node string) string {
	for l.kin[node] != "" {
		node = l.kin[node]
	}
	return node
}
