package outbox

import (
	"cmp"
	"maps"
	"slices"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// loss is what has been taken out of a finding that still stands, since other servers were last told of it.
type loss struct {
	contributions []models.SharedContribution
	// successors is what now stands in place of those that were changed, by subject.
	successors map[models.ID]models.SharedContribution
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

// compareContributions finds the contributions that a finding has gained and lost.
func compareContributions(tx *database.Tx, finding models.ID, t thread) (gained []models.SharedContribution, lost loss, _ error) {
	if t.finding.ID == "" {
		return nil, lost, nil
	}
	before, err := database.Keyed(tx.Where("finding_id = ?", finding), func(p models.SharedContribution) models.ID { return p.SubjectID })
	if err != nil {
		return nil, lost, err
	}
	contributions, err := t.finding.Contributions()
	lost = loss{successors: map[models.ID]models.SharedContribution{}, unknown: t.changedSinceUpgrade()}
	for _, contribution := range contributions {
		subject := cmp.Or(contribution.Subject, t.record.DescriptionID)
		now := models.SharedContribution{FindingID: finding, SubjectID: subject, Kind: contribution.Kind, Digest: contribution.Digest}
		switch earlier, known := before[subject]; {
		case !known:
			gained = append(gained, now)
		case earlier.Digest == now.Digest:
			delete(before, subject)
		default:
			lost.successors[subject] = now
		}
	}
	lost.contributions = slices.Collect(maps.Values(before))
	return gained, lost, err
}

func addContributions(tx *database.Tx, gained []models.SharedContribution) error {
	if err := fillAuthors(tx, gained); err != nil {
		return err
	}
	return database.CreateAll(tx, gained)
}

// drop replaces some of the lost contributions by their successors, if they have any. It returns them as they are stored now,
// since an author may have been erased.
func (l loss) drop(tx *database.Tx, some []models.SharedContribution) ([]models.SharedContribution, error) {
	subjects := lists.Map(some, func(c models.SharedContribution) models.ID { return c.SubjectID })
	rows := func() *gorm.DB { return tx.Where("finding_id = ? AND subject_id IN ?", some[0].FindingID, subjects) }
	dropped, err := database.All[models.SharedContribution](rows())
	if err != nil {
		return nil, err
	}
	if err := rows().Delete(&models.SharedContribution{}).Error; err != nil {
		return nil, err
	}
	var successors []models.SharedContribution
	for _, subject := range subjects {
		if successor, changed := l.successors[subject]; changed {
			successors = append(successors, successor)
		}
	}
	return dropped, addContributions(tx, successors)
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
