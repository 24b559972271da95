package reports

import (
	"slices"
	"strings"

	"gorm.io/gorm"

	"auditorium/audit/catalog"
	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// concealed starts a system's id or a tag that is stored as its keyed hash. The rest is empty if its author was not there to make one.
const concealed = "~"

// sealable is the declared condition under which the lock seals a report.
func sealable(report models.Report) bool {
	return report.Audience == models.AudiencePrivate && !report.Recorded
}

// classifyDiscreetly is Classify, except that a sealed report is filed under names that only its author can make.
func classifyDiscreetly(tx *database.Tx, report *models.Report, content models.ReportContent, merges catalog.Merges) ([]models.ReportTag, error) {
	tags := Classify(report, content, merges)
	if !sealable(*report) {
		return tags, nil
	}
	alias, err := sealing.AliasOf(tx.DB, report.AuthorID)
	if err != nil || alias == nil {
		return tags, err
	}
	report.SystemID, report.Severity, report.Facets = models.SystemID(concealed+alias(string(report.SystemID))), "", []models.Facet{}
	for i, row := range tags {
		tags[i].Tag = models.Tag(concealed + alias(string(row.Tag)))
	}
	return slices.DeleteFunc(tags, func(row models.ReportTag) bool { return row.Tag == concealed }), nil
}

// orConcealed adds to some names those under which the caller's own sealed reports are filed.
func orConcealed[Name ~string](tx *database.Tx, names ...Name) []Name {
	all := slices.Clone(names)
	for _, name := range names {
		if alias := sealing.Alias(tx.Context(), string(name)); alias != "" {
			all = append(all, Name(concealed+alias))
		}
	}
	return all
}

func shownSystem(id models.SystemID, name string) models.SystemID {
	if strings.HasPrefix(string(id), concealed) {
		return catalog.Resolve(name).ID
	}
	return id
}

// followLock seals a report that has become private, or opens one that no longer is, with its images.
func (s *Service) followLock(tx *database.Tx, before, after models.Report) error {
	if sealable(before) == sealable(after) {
		return nil
	}
	// Its author may be away, so it is filed while its words can still be read.
	if err := refileOne(tx, after.ID); err != nil {
		return err
	}
	for _, table := range []string{"report_revisions", "postscripts"} {
		if _, err := sealing.Follow(tx.DB, table, gorm.Expr("report_id = ?", after.ID)); err != nil {
			return err
		}
	}
	if err := images.FollowLock(tx, tx.Raw(s.Content().Images.Of, after.ID)); err != nil {
		return err
	}
	return fulltext.Index(tx, s.Content(), after.ID)
}

func (s *Service) resealed(tx *database.Tx, id models.ID) error {
	if err := refileOne(tx, id); err != nil {
		return err
	}
	return fulltext.Index(tx, s.Content(), id)
}

func refileOne(tx *database.Tx, id models.ID) error {
	merges, err := catalog.LoadMerges(tx)
	if err != nil {
		return err
	}
	return refile(tx, merges, id)
}

func ownPrivate(tx *database.Tx, actor models.Actor) *gorm.DB {
	return policies.Reports(tx, actor).Select("reports.id").Where("reports.author_id = ? AND reports.audience = ?", actor.ID, models.AudiencePrivate)
}

// imageIDs leaves out whatever could not be an id, since a draft is unchecked and this is never sealed.
func imageIDs(evidence []models.Evidence) string {
	var ids []string
	for _, piece := range evidence {
		for _, picture := range piece.Images {
			if models.ID(picture.Media).WellFormed() {
				ids = append(ids, picture.Media)
			}
		}
	}
	return strings.Join(ids, " ")
}
