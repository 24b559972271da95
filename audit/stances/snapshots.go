package stances

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

const (
	// fewestStances is how many members must stand differently before a new snapshot, and how many stances one must cover.
	fewestStances = 5
	day           = 24 * time.Hour
	// shownSnapshots bounds the chart over time.
	shownSnapshots = 100
)

// Snapshot is how the stances on a description divided on one day.
type Snapshot struct {
	Day time.Time `json:"day"`
	models.Plurality
}

// Snapshots is the latest snapshots of a description, oldest first.
func (s *Service) Snapshots(ctx context.Context, actor models.Actor, description models.ID) ([]Snapshot, error) {
	tx := s.DB.Read(ctx)
	if err := descriptions.Require(tx, actor, description); err != nil {
		return nil, err
	}
	rows, err := database.All[models.StanceSnapshot](tx.Where("description_id = ?", description).Order("created_at DESC").Limit(shownSnapshots))
	slices.Reverse(rows)
	return lists.Map(rows, func(row models.StanceSnapshot) Snapshot {
		return Snapshot{Day: row.CreatedAt.UTC().Truncate(day), Plurality: row.Plurality}
	}), err
}

// TakeSnapshots is the sweep that takes each snapshot that is due.
func (s *Service) TakeSnapshots(ctx context.Context) error {
	tx := s.DB.Read(ctx)
	ids, err := snapshotsDue(tx, tx.Model(&models.Description{}))
	for i := 0; err == nil && i < len(ids); i++ {
		// Each is checked again in a short transaction of its own, as another process may have taken it.
		err = s.DB.Write(ctx, func(tx *database.Tx) error {
			if due, err := snapshotsDue(tx, tx.Model(&models.Description{}).Where("id = ?", ids[i])); err != nil || len(due) == 0 {
				return err
			}
			return snapshot(tx, ids[i])
		})
	}
	return err
}

// snapshotsDue compares each stance with what was last counted, so a member who changes and changes back is no cover for another.
func snapshotsDue(tx *database.Tx, among *gorm.DB) ([]models.ID, error) {
	return database.Column[models.ID](among.
		Where("NOT EXISTS (SELECT 1 FROM stance_snapshots WHERE description_id = descriptions.id AND created_at > ?)", tx.Now.Add(-day)).
		Where("(SELECT count(*) FROM stances WHERE description_id = descriptions.id) >= ?", fewestStances).
		Where(`(SELECT count(*) FROM stances s WHERE s.description_id = descriptions.id AND NOT EXISTS (
				SELECT 1 FROM counted_stances c WHERE c.description_id = s.description_id AND c.member_id = s.member_id AND c.kind = s.kind))
			+ (SELECT count(*) FROM counted_stances c WHERE c.description_id = descriptions.id AND NOT EXISTS (
				SELECT 1 FROM stances s WHERE s.description_id = c.description_id AND s.member_id = c.member_id)) >= ?`, fewestStances), "id")
}

func snapshot(tx *database.Tx, description models.ID) error {
	counts, err := database.CountBy[models.StanceKind](tx.Model(&models.Stance{}).Where("description_id = ?", description), "kind")
	if err != nil {
		return err
	}
	plurality := Roughly(counts[models.StanceAdopt], counts[models.StanceModify], counts[models.StanceReject])
	if err := tx.Create(&models.StanceSnapshot{DescriptionID: description, Plurality: plurality}).Error; err != nil {
		return err
	}
	if err := tx.Where("description_id = ?", description).Delete(&models.CountedStance{}).Error; err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO counted_stances (description_id, member_id, kind)
		SELECT description_id, member_id, kind FROM stances WHERE description_id = ?`, description).Error
}

// Roughly turns counts into shares. Among five or more, one member who differs from all the rest does not show.
func Roughly(adopt, modify, reject int) models.Plurality {
	total := adopt + modify + reject
	share := func(part int) models.RoughShare {
		switch fifths := 5 * part; {
		case fifths <= total:
			return models.ShareFew
		case fifths < 2*total:
			return models.ShareSome
		case fifths <= 3*total:
			return models.ShareHalf
		case fifths < 4*total:
			return models.ShareMany
		}
		return models.ShareMost
	}
	return models.Plurality{Adopt: share(adopt), Modify: share(modify), Reject: share(reject)}
}
