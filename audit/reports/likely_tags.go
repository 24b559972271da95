package reports

import (
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// fewTags is how many tags of each kind a form offers first.
const fewTags = 3

// LikelyTags are the few that a form shows before the rest.
type LikelyTags struct{ Harms, Groups []models.Tag }

// UsualTags are the likely ones where no report says otherwise.
func UsualTags() LikelyTags { return mostUsed(nil) }

// likelyTags are the most used in the shared reports that the actor may see.
func likelyTags(tx *database.Tx, actor models.Actor) (LikelyTags, error) {
	totals, err := TallyTotals(tx, policies.Shelf(actor), models.FacetTag)
	return mostUsed(totals), err
}

func mostUsed(totals map[models.Facet]int) LikelyTags {
	c, tag := builtIn(totals), func(t TagCount) models.Tag { return t.Tag }
	return LikelyTags{Harms: lists.Map(c.Harms[:fewTags], tag), Groups: lists.Map(c.Groups[:fewTags], tag)}
}
