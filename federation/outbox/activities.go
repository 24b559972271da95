package outbox

import (
	"context"
	"time"

	"auditorium/federation/vocab"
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
	// retraction is a bareUpdate that takes words away from an Auditorium, and so has a form for one that is blocked.
	retraction models.DeliveryKind = "retraction"
)

// Kinds lists the deliveries that Compose makes.
func Kinds() []models.DeliveryKind {
	return append(RemovalKinds(), wrappedCreate, wrappedUpdate, bareCreate, bareUpdate, boost)
}

// RemovalKinds lists the deliveries that ComposeRemoval makes.
func RemovalKinds() []models.DeliveryKind {
	return []models.DeliveryKind{wrappedDelete, bareDelete, undoBoost, retraction}
}

// Compose makes a delivery's activity from the post as it is now. Of one that has been withdrawn, only that is told.
func (s *Service) Compose(ctx context.Context, d models.Delivery) (*vocab.Activity, error) {
	post, err := s.render(ctx, d.SubjectID)
	if err != nil || post.WithdrawnAt != nil && !deletes(d.Kind) {
		return nil, err
	}
	return s.activity(post, d.Kind, d.ID), nil
}

// ComposeRemoval is Compose for a blocked server. Its retraction is an edit that leaves a finding without a title.
// No Auditorium can take that, and each answers it by dropping all that rests on consent. It is dated a second before the
// latest revision, so that this one still counts as newer once the block is lifted.
func (s *Service) ComposeRemoval(ctx context.Context, d models.Delivery) (*vocab.Activity, error) {
	activity, err := s.Compose(ctx, d)
	if activity == nil || d.Kind != retraction {
		return activity, err
	}
	if note, embedded := activity.Object.(*vocab.Note); embedded {
		activity.Object = &vocab.Note{
			Addressing: note.Addressing, ID: note.ID, AttributedTo: note.AttributedTo,
			Updated: note.Revised().Add(-time.Second), Finding: &vocab.Finding{Abridged: true},
		}
	}
	return activity, err
}

// Activity is what the id of an activity about a post answers: the same activity, about the post as it is now.
// A deletion is served only once it is true, and any other only until then.
func (s *Service) Activity(ctx context.Context, id models.ID, kind models.DeliveryKind, serial models.ID) (vocab.Object, error) {
	post, err := s.render(ctx, id)
	if err != nil {
		return nil, err
	}
	activity := s.activity(post, kind, serial)
	switch gone := post.WithdrawnAt != nil; {
	case activity == nil || kind == boost || deletes(kind) && !gone:
		return nil, models.NotFound()
	case gone && !deletes(kind):
		return vocab.Tombstone(activity.ID), nil
	}
	return activity, nil
}

func deletes(kind models.DeliveryKind) bool {
	return kind == bareDelete || kind == wrappedDelete || kind == undoBoost
}

// activity is nil for an unknown kind. The serial makes its id differ from that of any other of the kind.
func (s *Service) activity(post rendered, kind models.DeliveryKind, serial models.ID) *vocab.Activity {
	iri := s.IRI(post.ID)
	id := iri + "/activities/" + string(kind) + "/" + string(serial)
	switch kind {
	case boost:
		return s.boost(post.Post)
	case undoBoost:
		return s.byGroup(id, vocab.Undo, s.boost(post.Post))
	case bareCreate:
		return s.byPublisher(id, vocab.Create, post.note)
	case bareUpdate, retraction:
		return s.byPublisher(id, vocab.Update, post.note)
	case bareDelete:
		return s.byPublisher(id, vocab.Delete, vocab.Tombstone(iri))
	case wrappedCreate:
		return s.byGroup(id, vocab.Announce, s.activity(post, bareCreate, serial))
	case wrappedUpdate:
		return s.byGroup(id, vocab.Announce, s.activity(post, bareUpdate, serial))
	case wrappedDelete:
		inner := s.activity(post, bareDelete, serial)
		inner.Object = vocab.Link(iri)
		return s.byGroup(id, vocab.Announce, inner)
	}
	return nil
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

// boost has the post's latest revision as its `updated`, so that a reader of the outbox knows what to fetch again.
func (s *Service) boost(post models.Post) *vocab.Activity {
	activity := s.byGroup(s.IRI(post.ID)+"/boost", vocab.Announce, vocab.Link(s.IRI(post.ID)))
	activity.Published, activity.Updated = post.CreatedAt, edited(post)
	return activity
}

// edited is zero for a post that has not been, which Mastodon would otherwise label as edited.
func edited(post models.Post) time.Time {
	if post.RevisedAt.After(post.CreatedAt) || post.ID == post.AliasID {
		return post.RevisedAt
	}
	return time.Time{}
}
