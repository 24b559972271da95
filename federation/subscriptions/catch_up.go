package subscriptions

import (
	"context"
	"errors"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// Bounds on the work that one catch-up can be led into.
const (
	maxPages = 100
	maxPosts = 5000
	// maxOthers ends it early for an account whose posts are not findings.
	maxOthers = 20
)

// CatchUp reads a community's catalogue, fetches what is new or changed, and asks after what is no longer listed.
func (s *Receiver) CatchUp(ctx context.Context, job models.CatchUp) error {
	subscription, err := database.One[models.Subscription](s.DB.Read(ctx).Where("id = ? AND state <> ?", job.Subscription, models.FollowEnded))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	community, err := s.Directory.Refresh(ctx, subscription.Actor)
	if err == nil {
		if community.ByApproval && subscription.State != models.FollowActive {
			return nil
		}
		err = s.compare(ctx, community)
	}
	// Whichever of the two keeps the other out, what is held can then only be asked after one by one, or stripped.
	if actors.Final(err) {
		if err = s.RereadAll(ctx, subscription.Actor); !errors.Is(err, actors.ErrUnreachable) {
			return err
		}
	}
	// The next check will try again, so a server that has long been away does not gather jobs.
	if errors.Is(err, actors.ErrUnreachable) && (subscription.CaughtUpAt != nil || subscription.State == models.FollowPending) {
		return nil
	} else if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error { return tx.Model(&subscription).Update("caught_up_at", tx.Now).Error })
}

func (s *Receiver) compare(ctx context.Context, community models.RemoteActor) error {
	held, err := database.Column[string](heldOf(s.DB.Read(ctx), community.IRI), "remote_iri")
	if err != nil {
		return err
	}
	mentions, err := s.catalogue(ctx, community)
	if err != nil {
		return err
	}
	listed := map[string]bool{}
	for _, m := range mentions {
		listed[m.iri] = true
	}
	for _, iri := range held {
		if !listed[iri] {
			if err := s.heed(ctx, community, mention{iri: iri, deleted: true}); err != nil {
				return err
			}
		}
	}
	others := 0
	for _, m := range mentions {
		if err := s.heed(ctx, community, m); err != nil {
			return err
		}
		if stored, err := findStored(s.DB.Read(ctx), m.iri); err != nil {
			return err
		} else if stored.FindingID == "" {
			others++
		}
		if others == maxOthers {
			break
		}
	}
	return nil
}

// catalogue is what an outbox's pages list or, if it has none, what it lists itself.
func (s *Receiver) catalogue(ctx context.Context, community models.RemoteActor) ([]mention, error) {
	var mentions []mention
	var next vocab.Object = vocab.Link(community.Outbox)
	for range maxPages {
		page, embedded := next.(*vocab.Collection)
		if !embedded {
			if !vocab.SameOrigin(next.IRI(), community.IRI) {
				break
			}
			fetched, err := s.Client.Get(ctx, next.IRI())
			if page, _ = fetched.(*vocab.Collection); page == nil {
				return mentions, err
			}
		}
		if page.First != nil && page.PartOf == "" && len(mentions) == 0 {
			next = page.First
			continue
		}
		mentions, next = append(mentions, lists.Map(page.Items, mentionIn)...), vocab.Link(page.Next)
		if len(mentions) >= maxPosts {
			break
		}
	}
	return mentions, nil
}
