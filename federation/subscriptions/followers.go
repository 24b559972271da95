// Package subscriptions keeps who follows the community and whom it follows, and receives the findings of the latter.
//
// Service handles the follows, Receiver the findings, and ImageCopier their evidence images.
package subscriptions

import (
	"context"
	"time"

	"auditorium/federation/actors"
	"auditorium/federation/delivery"
	"auditorium/federation/peers"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// FollowAnswer is the delivery that ComposeAnswer makes.
const FollowAnswer models.DeliveryKind = "answer_follow"

// overtakeWindow is how long an undone Follow stays undone. It is short, as some servers give each Follow of an actor the same id.
const overtakeWindow = 6 * time.Hour

// Service handles follows in both directions.
type Service struct {
	DB        *database.DB
	Jobs      *jobs.Queue
	Policy    *policies.Policy
	Local     *actors.Local
	Directory *actors.Directory
	Queue     *delivery.Queue
}

// Follower is someone who follows the community, or asks to.
type Follower struct {
	ID models.ID `json:"id"`
	models.Outsider
	State     models.FollowState `json:"state" enum:"pending,active"`
	CreatedAt time.Time          `json:"created_at"`
}

// ReceiveFollow accepts a follower, or holds them for a moderator. Someone who already follows is accepted again.
func (s *Service) ReceiveFollow(ctx context.Context, from models.RemoteActor, follow *vocab.Activity) error {
	target, ours := s.Local.Named(follow.Object.IRI())
	if !ours {
		return nil
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if retired, err := actors.Retired(tx, from.IRI, follow.ID); err != nil || retired {
			return err
		}
		follower, err := database.One[models.Follower](tx.Where("actor = ? AND target = ?", from.IRI, target))
		if models.IsKind(err, models.KindNotFound) {
			follower = models.Follower{ID: models.NewID(), Actor: from.IRI, Target: target, State: models.FollowEnded, FollowIRI: follow.ID}
		} else if err != nil || predatesFollow(follow, follower) {
			return err
		}
		if follower.FollowIRI != follow.ID {
			if err := actors.Retire(tx, from.IRI, follower.FollowIRI, actors.RememberFor); err != nil {
				return err
			}
		}
		follower.FollowIRI, follower.AskedAt = follow.ID, follow.Published
		if follower.State == models.FollowEnded {
			if follower.State, err = s.admit(tx); err != nil {
				return err
			}
		}
		return s.saveAndAnswer(tx, follower)
	})
}

// predatesFollow is true only where both activities say when they were made.
func predatesFollow(activity *vocab.Activity, follower models.Follower) bool {
	return !activity.Published.IsZero() && activity.Published.Before(follower.AskedAt)
}

// admit is the state in which a new follower starts.
func (s *Service) admit(tx *database.Tx) (models.FollowState, error) {
	rules, err := s.Policy.Current(tx)
	if err != nil || !rules.Federation.ApproveFollowers {
		return models.FollowActive, err
	}
	return models.FollowPending, peers.TellModerators(tx, models.NoticeFollowRequest, models.FollowersPath)
}

func (s *Service) saveAndAnswer(tx *database.Tx, follower models.Follower) error {
	remote, err := actors.Known(tx, follower.Actor)
	if err != nil {
		return err
	}
	followed, err := database.Exists(followers(tx, models.FollowActive).Where("target = ?", follower.Target).
		Where("actor IN (SELECT iri FROM remote_actors WHERE shared_inbox = ?)", remote.SharedInbox))
	if err != nil {
		return err
	}
	if err := tx.Save(&follower).Error; err != nil || follower.State == models.FollowPending {
		return err
	}
	// An Auditorium reads the outbox, and a server that already follows has the findings.
	if follower.State == models.FollowActive && follower.Target == models.CommunityActor && !followed && !actors.IsAuditorium(remote.IRI) {
		if err := s.Jobs.Enqueue(tx, models.GreetFollower{Follower: follower.ID, Before: tx.Now}); err != nil {
			return err
		}
	}
	return s.Queue.Enqueue(tx, models.Delivery{Inbox: remote.Inbox, Kind: FollowAnswer, SubjectID: follower.ID})
}

// ComposeAnswer accepts or rejects a follower's latest Follow. That is embedded whole, which Lemmy needs.
func (s *Service) ComposeAnswer(ctx context.Context, d models.Delivery) (*vocab.Activity, error) {
	follower, err := database.One[models.Follower](s.DB.Read(ctx).Where("id = ? AND state <> ?", d.SubjectID, models.FollowPending))
	if err != nil {
		return nil, models.IfNotFound(err, nil)
	}
	target, kind := s.Local.IRI(follower.Target), vocab.Accept
	if follower.State == models.FollowEnded {
		kind = vocab.Reject
	}
	return &vocab.Activity{
		Addressing: vocab.Addressing{To: []string{follower.Actor}}, ID: s.Local.ActivityIRI(d.ID), Type: kind, Actor: target,
		Object: &vocab.Activity{ID: follower.FollowIRI, Type: vocab.Follow, Actor: follower.Actor, Object: vocab.Link(target)},
	}, nil
}

// ReceiveUndo ends the sender's own follow. Lemmy undoes a Follow under a new id, so one that is embedded counts
// whatever its id, unless that id has since been replaced.
func (s *Service) ReceiveUndo(ctx context.Context, from models.RemoteActor, undo *vocab.Activity) error {
	var target models.LocalActor
	if inner, embedded := undo.Object.(*vocab.Activity); embedded {
		if inner.Type != vocab.Follow || inner.Actor != from.IRI {
			return nil
		}
		target, _ = s.Local.Named(inner.Object.IRI())
	}
	undone := undo.Object.IRI()
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if retired, err := actors.Retired(tx, from.IRI, undone); err != nil || retired {
			return err
		}
		if err := actors.Retire(tx, from.IRI, undone, overtakeWindow); err != nil {
			return err
		}
		follower, err := database.One[models.Follower](tx.Where("actor = ? AND (follow_iri = ? OR target = ?)", from.IRI, undone, target))
		if err != nil || follower.FollowIRI != undone && predatesFollow(undo, follower) {
			return models.IfNotFound(err, nil)
		}
		if err := actors.Retire(tx, from.IRI, follower.FollowIRI, overtakeWindow); err != nil {
			return err
		}
		follower = endFollow(follower, tx.Now)
		return tx.Save(&follower).Error
	})
}

func endFollow(follower models.Follower, now time.Time) models.Follower {
	if follower.State == models.FollowActive {
		follower.LeftAt = &now
	}
	follower.State = models.FollowEnded
	return follower
}

// ForgetActor ends every follow to or from an actor that has been deleted.
func ForgetActor(tx *database.Tx, actor string) error {
	if err := tx.Where("actor = ?", actor).Delete(&models.Follower{}).Error; err != nil {
		return err
	}
	return tx.Model(&models.Subscription{}).Where("actor = ?", actor).Update("state", models.FollowEnded).Error
}
