package outbox

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

const (
	repeatAfter = 24 * time.Hour
	// repeatBatch is how many posts share a transaction.
	repeatBatch = 20
	// A new follower is sent so many findings, each with so many of its dissents.
	greetingFindings, greetingDissents = 3, 3
)

// RepeatDeletions sends each deletion once more, a day later. A server answers before it acts, and may have lost the first,
// or have been fetching the post as it came.
func (s *Service) RepeatDeletions(ctx context.Context) error {
	due := func(tx *database.Tx) *gorm.DB {
		return tx.Model(&models.Post{}).Where("NOT deletion_repeated AND withdrawn_at <= ?", tx.Now.Add(-repeatAfter))
	}
	for {
		if found, err := database.Exists(due(s.DB.Read(ctx))); err != nil || !found {
			return err
		}
		err := s.DB.Write(ctx, func(tx *database.Tx) error {
			posts, err := database.All[models.Post](due(tx).Limit(repeatBatch))
			for i := 0; err == nil && i < len(posts); i++ {
				err = s.repeatDeletion(tx, posts[i])
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}

func (s *Service) repeatDeletion(tx *database.Tx, post models.Post) error {
	deletion, err := stateOf(tx, post)
	if err != nil {
		return err
	}
	listeners, err := listenersOf(tx, post.FindingID)
	if err != nil {
		return err
	}
	if err := tx.Model(&post).Update("deletion_repeated", true).Error; err != nil {
		return err
	}
	return s.Queue.Enqueue(tx, slices.DeleteFunc(address(listeners, deletion), func(d models.Delivery) bool { return d.Kind == undoBoost })...)
}

// stateOf is a change that says how a post stands now.
func stateOf(tx *database.Tx, post models.Post) (change, error) {
	if post.WithdrawnAt == nil {
		return change{post: post, event: models.FindingUpdated}, nil
	}
	reposted, err := database.Exists(tx.Model(&models.Post{}).Where("alias_id = ?", post.ID))
	return change{post: post, event: models.FindingWithdrawn, reposted: reposted}, err
}

// RemindOrigins repeats our position to each community whose finding we took up. Those need not follow us,
// and so have no other way to make good a delivery that was lost.
func (s *Service) RemindOrigins(ctx context.Context) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		posts, err := database.All[models.Post](tx.
			Where("dissent_id IS NULL AND (withdrawn_at IS NULL OR withdrawn_at > ?)", tx.Now.AddDate(0, -1, 0)).
			Where("finding_id IN (SELECT findings.id FROM findings JOIN provenances USING (description_id))").
			Where("NOT EXISTS (SELECT 1 FROM deliveries WHERE subject_id IN (posts.id, posts.alias_id) AND kind IN ?)", []models.DeliveryKind{bareUpdate, bareDelete}))
		if err != nil {
			return err
		}
		var deliveries []models.Delivery
		for _, post := range posts {
			origins, err := originOf(tx, post.FindingID)
			if err != nil {
				return err
			}
			state, err := stateOf(tx, post)
			if err != nil {
				return err
			}
			for _, origin := range origins {
				deliveries = append(deliveries, origin.deliveries(state)...)
			}
		}
		return s.Queue.Enqueue(tx, deliveries...)
	})
}

// Greet sends a new follower the latest findings. Few servers read an outbox, so the community's profile would be empty there.
func (s *Service) Greet(ctx context.Context, job models.GreetFollower) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		inbox, err := database.Only(database.Column[string](tx.Table("followers").Joins("JOIN remote_actors ON remote_actors.iri = followers.actor").
			Where("id = ? AND state = ?", job.Follower, models.FollowActive), "shared_inbox"))
		if err != nil {
			return models.IfNotFound(err, nil)
		}
		posts, err := latest(standing(tx).Where("created_at < ?", job.Before), greetingFindings)
		if err != nil {
			return err
		}
		var deliveries []models.Delivery
		for _, post := range slices.Backward(posts) {
			dissents, err := database.Column[models.ID](tx.Model(&models.Post{}).Order("created_at, id").Limit(greetingDissents).
				Where("finding_id = ? AND dissent_id IS NOT NULL AND withdrawn_at IS NULL AND created_at < ?", post.FindingID, job.Before), "id")
			if err != nil {
				return err
			}
			deliveries = append(deliveries, models.Delivery{Inbox: inbox, Kind: boost, SubjectID: post.ID})
			for _, dissent := range dissents {
				deliveries = append(deliveries, models.Delivery{Inbox: inbox, Kind: wrappedCreate, SubjectID: dissent})
			}
		}
		return s.Queue.Enqueue(tx, deliveries...)
	})
}
