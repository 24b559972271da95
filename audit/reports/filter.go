package reports

import (
	"slices"

	"gorm.io/gorm"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

const tagged = "EXISTS (SELECT 1 FROM report_tags WHERE report_tags.report_id = reports.id AND report_tags.tag IN ?)"

// Filter narrows a list of reports.
type Filter struct {
	System      string     `query:"system" doc:"A system's name or id, or its developer's name."`
	Tag         models.Tag `query:"tag" doc:"A theme covers its sub-types."`
	Group       models.Tag `query:"group" doc:"A second tag that they must have too."`
	Description models.ID  `query:"description" doc:"Only those linked to this description."`
	Drive       models.ID  `query:"drive" doc:"Only those made for this audit drive."`
	RetryOf     models.ID  `query:"retry_of" doc:"Only those that tried this report's prompts again."`
	Mine        bool       `query:"mine"`
}

// orderedBy is the table whose index a list follows. That is the first tag's, so that a rare tag is listed as quickly as a common one.
func (f Filter) orderedBy() string {
	if len(f.tags()) > 0 {
		return "filed"
	}
	return "reports"
}

func (f Filter) tags() []models.Tag {
	return slices.DeleteFunc([]models.Tag{f.Tag, f.Group}, func(tag models.Tag) bool { return tag == "" })
}

func (f Filter) apply(tx *database.Tx, actor models.Actor) (query *gorm.DB, err error) {
	if !models.Storable(f.System + " " + string(f.Tag) + " " + string(f.Group)) {
		return nil, models.Invalid("tag", models.Msg("error.not_text"))
	}
	var merges catalog.Merges
	if f.System != "" || len(f.tags()) > 0 {
		if merges, err = catalog.LoadMerges(tx); err != nil {
			return nil, err
		}
	}
	query = policies.Reports(tx, actor)
	if f.System != "" {
		systems := slices.Compact(append([]models.SystemID{merges.System(f.System)}, catalog.SystemsNamed(f.System)...))
		query = query.Where("reports.system_id IN ?", orConcealed(tx, systems...))
	}
	var asked []models.Tag
	for i, tag := range lists.Map(f.tags(), merges.Tag) {
		if i == 0 {
			query = query.Joins("JOIN (SELECT report_id AS id, created_at FROM report_tags WHERE tag IN ?) filed ON filed.id = reports.id", orConcealed(tx, tag))
		} else {
			query = query.Where(tagged, orConcealed(tx, tag))
		}
		asked = append(asked, catalog.Family(tag)...)
	}
	if f.Description != "" {
		description := policies.Descriptions(tx, actor).Select("id").Where("id = ?", f.Description)
		query = query.Where("reports.id IN (SELECT report_id FROM description_reports WHERE description_id IN (?))", description)
	}
	if f.Drive != "" {
		query = query.Where("reports.drive_id = (?)", policies.Drives(tx, actor).Select("id").Where("id = ?", f.Drive))
	}
	if f.RetryOf != "" {
		query = query.Where("reports.retry_of = (?)", policies.Reports(tx, actor).Select("id").Where("id = ?", f.RetryOf))
	}
	if f.Mine {
		query = query.Where("reports.author_id = ?", actor.ID)
	}
	return Unmuted(tx, actor, query, asked...)
}

// Unmuted takes other people's reports with a tag that the actor muted out of a query. Asking for a tag overrides its muting.
func Unmuted(tx *database.Tx, actor models.Actor, query *gorm.DB, asked ...models.Tag) (*gorm.DB, error) {
	if !actor.SignedIn() {
		return query, nil
	}
	muted, err := mutedTags(tx, actor)
	muted = slices.DeleteFunc(muted, func(tag models.Tag) bool {
		return slices.ContainsFunc(catalog.Family(tag), func(covered models.Tag) bool { return slices.Contains(asked, covered) })
	})
	if len(muted) > 0 {
		query = query.Where("(reports.author_id = ? OR NOT "+tagged+")", actor.ID, muted)
	}
	return query, err
}
