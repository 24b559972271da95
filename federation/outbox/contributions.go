package outbox

import (
	"cmp"
	"maps"
	"slices"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// loss is what has been taken out of a finding that still stands, since other servers were last told of it.
type loss struct {
	contributions []models.SharedContribution
	// unknown means that the finding changed before its contributions were first recorded, so anything may have gone.
	unknown bool
}

func (l loss) any() bool { return l.unknown || len(l.contributions) > 0 }

// ofInlinedWords reports whether any of it was in the text of an inlined post.
func (l loss) ofInlinedWords() bool {
	return l.unknown || slices.ContainsFunc(l.contributions, func(contribution models.SharedContribution) bool {
		return !slices.Contains([]models.ContributionKind{models.ContributedResponse, models.ContributedFollowup, models.ContributedCase}, contribution.Kind)
	})
}

// shareContributions records the contributions that a finding now has, and returns those that it has lost.
func shareContributions(tx *database.Tx, finding models.ID, t thread) (loss, error) {
	if t.finding.ID == "" {
		return loss{}, tx.Where("finding_id = ?", finding).Delete(&models.SharedContribution{}).Error
	}
	before, err := database.Keyed(tx.Where("finding_id = ?", finding), func(p models.SharedContribution) models.ID { return p.SubjectID })
	if err != nil {
		return loss{}, err
	}
	contributions, err := t.finding.Contributions()
	if err != nil {
		return loss{}, err
	}
	var added []models.SharedContribution
	for _, contribution := range contributions {
		subject := cmp.Or(contribution.Subject, t.record.DescriptionID)
		if before[subject].Digest == contribution.Digest {
			delete(before, subject)
		} else {
			added = append(added, models.SharedContribution{FindingID: finding, SubjectID: subject, Kind: contribution.Kind, Digest: contribution.Digest})
		}
	}
	if len(before) > 0 {
		if err := tx.Where("finding_id = ? AND subject_id IN ?", finding, slices.Collect(maps.Keys(before))).Delete(&models.SharedContribution{}).Error; err != nil {
			return loss{}, err
		}
	}
	if err := fillAuthors(tx, added); err != nil {
		return loss{}, err
	}
	return loss{contributions: slices.Collect(maps.Values(before)), unknown: t.changedSinceUpgrade()}, database.CreateAll(tx, added)
}

func (t thread) changedSinceUpgrade() bool {
	touches := t.posts[""].TouchesAtUpgrade
	return touches != nil && (*touches != t.record.Touches || len(t.posts)-1 > len(t.content.Dissents))
}

func fillAuthors(tx *database.Tx, contributions []models.SharedContribution) error {
	if len(contributions) == 0 {
		return nil
	}
	type authored struct{ ID, AuthorID models.ID }
	subjects, authors := lists.Map(contributions, func(p models.SharedContribution) models.ID { return p.SubjectID }), map[models.ID]models.ID{}
	for _, record := range []any{&models.Report{}, &models.Dissent{}, &models.Description{}, &models.Response{}, &models.Followup{}, &models.StudyCase{}} {
		rows, err := database.All[authored](tx.Model(record).Select("id", "author_id").Where("id IN ?", subjects))
		if err != nil {
			return err
		}
		for _, row := range rows {
			authors[row.ID] = row.AuthorID
		}
	}
	for i := range contributions {
		contributions[i].AuthorID = authors[contributions[i].SubjectID]
	}
	return nil
}
