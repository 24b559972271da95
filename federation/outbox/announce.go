package outbox

import (
	"context"
	"slices"
	"time"

	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// A post travels in several forms, because servers differ. Lemmy reads only what the group wraps in an Announce.
// Mastodon and GoToSocial read only a boost of the post's id, and edits and deletions that come from its author.
const (
	wrappedCreate models.DeliveryKind = "wrapped_create"
	wrappedUpdate models.DeliveryKind = "wrapped_update"
	wrappedDelete models.DeliveryKind = "wrapped_delete"
	bareCreate    models.DeliveryKind = "create"
	bareUpdate    models.DeliveryKind = "update"
	bareDelete    models.DeliveryKind = "delete"
	boost         models.DeliveryKind = "boost"
	undoBoost     models.DeliveryKind = "undo_boost"
)

// Kinds lists the deliveries that Compose makes.
func Kinds() []models.DeliveryKind {
	return []models.DeliveryKind{wrappedCreate, wrappedUpdate, wrappedDelete, bareCreate, bareUpdate, bareDelete, boost, undoBoost}
}

// listener is an inbox with a reason to hear of a finding.
type listener struct {
	Inbox string
	// Target is whom it follows. It is empty for the community that the finding was taken up from.
	Target models.LocalActor
	State  models.FollowState
	LeftAt *time.Time
}

// forms is what the listener is sent about a change. One that has left hears only of posts that it may still hold.
func (l listener) forms(c change) []models.DeliveryKind {
	isFinding, active := c.post.DissentID == "", l.State == models.FollowActive
	inGroup := active && l.Target == models.CommunityActor
	holds := active && (isFinding || l.Target != "") || l.LeftAt != nil && l.LeftAt.After(c.post.CreatedAt)
	var forms []models.DeliveryKind
	add := func(kind models.DeliveryKind, applies bool) {
		if applies {
			forms = append(forms, kind)
		}
	}
	switch c.event {
	case models.FindingPublished:
		add(wrappedCreate, inGroup)
		add(boost, inGroup && isFinding)
		add(bareCreate, active && !inGroup && isFinding)
	case models.FindingUpdated:
		add(bareUpdate, holds)
		add(wrappedUpdate, inGroup)
	case models.FindingWithdrawn:
		add(bareDelete, holds)
		add(wrappedDelete, inGroup)
		add(undoBoost, inGroup && isFinding)
	}
	return forms
}

func (s *Service) announce(tx *database.Tx, finding models.ID, changes []change) error {
	if len(changes) == 0 {
		return nil
	}
	listeners, err := database.All[listener](tx.Table("followers").
		Distinct("remote_actors.shared_inbox AS inbox", "target", "state", "left_at").
		Joins("JOIN remote_actors ON remote_actors.iri = followers.actor").Where("target <> ?", models.InstanceActor))
	if err != nil {
		return err
	}
	origins, err := originOf(tx, finding)
	if err != nil {
		return err
	}
	var deliveries []models.Delivery
	queued := map[models.Delivery]bool{}
	for _, c := range changes {
		for _, l := range slices.Concat(listeners, origins) {
			for _, kind := range l.forms(c) {
				if d := (models.Delivery{Inbox: l.Inbox, Kind: kind, SubjectID: c.post.ID}); !queued[d] {
					queued[d], deliveries = true, append(deliveries, d)
				}
			}
		}
	}
	return s.Queue.Enqueue(tx, deliveries...)
}

// originOf is the community, if any, whose finding this one was taken up from.
func originOf(tx *database.Tx, finding models.ID) ([]listener, error) {
	inboxes, err := database.Column[string](tx.Table("findings ours").Where("ours.id = ?", finding).
		Joins("JOIN provenances ON provenances.description_id = ours.description_id").
		Joins("JOIN findings theirs ON theirs.id = provenances.finding_id").
		Joins("JOIN remote_actors ON remote_actors.iri = theirs.remote_actor"), "remote_actors.shared_inbox")
	return lists.Map(inboxes, func(inbox string) listener { return listener{Inbox: inbox, State: models.FollowActive} }), err
}

// RemindOrigins repeats our position to each community whose finding we took up. Those need not follow us,
// and so have no other way to make good a delivery that was lost.
func (s *Service) RemindOrigins(ctx context.Context) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		posts, err := database.All[models.Post](tx.
			Where("dissent_id IS NULL AND (withdrawn_at IS NULL OR withdrawn_at > ?)", tx.Now.AddDate(0, -1, 0)).
			Where("finding_id IN (SELECT findings.id FROM findings JOIN provenances USING (description_id))").
			Where("NOT EXISTS (SELECT 1 FROM deliveries WHERE subject_id = posts.id AND kind IN ?)", []models.DeliveryKind{bareUpdate, bareDelete}))
		if err != nil {
			return err
		}
		var deliveries []models.Delivery
		for _, post := range posts {
			origins, err := originOf(tx, post.FindingID)
			if err != nil {
				return err
			}
			kind := bareUpdate
			if post.WithdrawnAt != nil {
				kind = bareDelete
			}
			for _, origin := range origins {
				deliveries = append(deliveries, models.Delivery{Inbox: origin.Inbox, Kind: kind, SubjectID: post.ID})
			}
		}
		return s.Queue.Enqueue(tx, deliveries...)
	})
}

// Compose makes a delivery's activity from the post as it is now. Of one that has been withdrawn, only that is told.
func (s *Service) Compose(ctx context.Context, d models.Delivery) (*vocab.Activity, error) {
	post, err := s.render(ctx, d.SubjectID)
	if err != nil {
		return nil, err
	}
	id := s.Local.ActivityIRI(d.ID)
	switch {
	case d.Kind == undoBoost:
		return s.byGroup(id, vocab.Undo, s.boost(post.Post)), nil
	case d.Kind == bareDelete:
		return s.byPublisher(id, vocab.Delete, vocab.Tombstone(s.IRI(post.ID))), nil
	case d.Kind == wrappedDelete:
		return s.wrapped(id, vocab.Delete, vocab.Link(s.IRI(post.ID))), nil
	case post.WithdrawnAt != nil:
		return nil, nil
	case d.Kind == boost:
		return s.boost(post.Post), nil
	case d.Kind == bareCreate:
		return s.byPublisher(id, vocab.Create, post.note), nil
	case d.Kind == bareUpdate:
		return s.byPublisher(id, vocab.Update, post.note), nil
	case d.Kind == wrappedCreate:
		return s.wrapped(id, vocab.Create, post.note), nil
	default:
		return s.wrapped(id, vocab.Update, post.note), nil
	}
}

// addressing is public, and in the group, which Lemmy looks for in `to`.
func (s *Service) addressing() vocab.Addressing {
	group := s.Local.IRI(models.CommunityActor)
	return vocab.Addressing{To: []string{group, vocab.Public}, Cc: []string{s.Local.Followers(models.PublisherActor)}, Audience: group}
}

func (s *Service) byPublisher(id string, kind vocab.Type, object vocab.Object) *vocab.Activity {
	return &vocab.Activity{Addressing: s.addressing(), ID: id, Type: kind, Actor: s.Local.IRI(models.PublisherActor), Object: object}
}

func (s *Service) byGroup(id string, kind vocab.Type, object vocab.Object) *vocab.Activity {
	addressing := vocab.Addressing{To: []string{vocab.Public}, Cc: []string{s.Local.Followers(models.CommunityActor)}}
	return &vocab.Activity{Addressing: addressing, ID: id, Type: kind, Actor: s.Local.IRI(models.CommunityActor), Object: object}
}

func (s *Service) wrapped(id string, kind vocab.Type, object vocab.Object) *vocab.Activity {
	return s.byGroup(id, vocab.Announce, s.byPublisher(id+"/object", kind, object))
}

// boost has the post's latest revision as its `updated`, so that a reader of the outbox knows what to fetch again.
func (s *Service) boost(post models.Post) *vocab.Activity {
	activity := s.byGroup(s.IRI(post.ID)+"/boost", vocab.Announce, vocab.Link(s.IRI(post.ID)))
	activity.Published, activity.Updated = post.CreatedAt, edited(post)
	return activity
}

// edited is zero for a post that has not been, which Mastodon would otherwise label as edited.
func edited(post models.Post) time.Time {
	if post.RevisedAt.After(post.CreatedAt) {
		return post.RevisedAt
	}
	return time.Time{}
}
