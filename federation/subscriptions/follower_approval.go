package subscriptions

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/federation/actors"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

func followers(tx *database.Tx, states ...models.FollowState) *gorm.DB {
	return policies.Unblocked(tx.Model(&models.Follower{}), "followers.actor").Where("state IN ?", states)
}

// Followers lists those who follow or ask to, or only those in the given state.
func (s *Service) Followers(ctx context.Context, actor models.Actor, state models.FollowState, paging models.Paging) (models.Page[Follower], error) {
	if err := policies.RequireMember(actor); err != nil {
		return models.Page[Follower]{}, err
	}
	tx := s.DB.Read(ctx)
	query := followers(tx, models.FollowPending, models.FollowActive)
	if state != "" {
		query = query.Where("state = ?", state)
	}
	order := database.Order[models.Follower]{Table: "followers", Key: func(f models.Follower) (time.Time, models.ID) { return f.CreatedAt, f.ID }}
	return database.List(query, order, paging, func(rows []models.Follower) ([]Follower, error) {
		outsiders, err := actors.Outsiders(tx, lists.Map(rows, func(f models.Follower) string { return f.Actor }))
		return lists.Map(rows, func(f models.Follower) Follower {
			return Follower{ID: f.ID, Outsider: outsiders[f.Actor], State: f.State, CreatedAt: f.CreatedAt}
		}), err
	})
}

// Count is how many follow a local actor. It is all that other servers are told of them.
func (s *Service) Count(ctx context.Context, target models.LocalActor) (int, error) {
	return database.Count(followers(s.DB.Read(ctx), models.FollowActive).Where("target = ?", target))
}

// Approve lets in someone who asked to follow.
func (s *Service) Approve(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.decide(ctx, actor, id, models.FollowActive, models.EntryFollowerApproved)
}

// Remove refuses a request, or ends a follow. The follower can ask again.
func (s *Service) Remove(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.decide(ctx, actor, id, models.FollowEnded, models.EntryFollowerRemoved)
}

func (s *Service) decide(ctx context.Context, actor models.Actor, id models.ID, state models.FollowState, entry models.EntryKind) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		follower, err := database.One[models.Follower](followers(tx, models.FollowPending, models.FollowActive).Where("id = ?", id))
		if err != nil || follower.State == state {
			return err
		}
		if state == models.FollowEnded {
			follower = endFollow(follower, tx.Now)
			if err := actors.Retire(tx, follower.Actor, follower.FollowIRI, overtakeWindow); err != nil {
				return err
			}
		}
		follower.State = state
		if err := s.saveAndAnswer(tx, follower); err != nil {
			return err
		}
		return ledger.Append(tx, entry, actor.ID, id, nil)
	})
}
