package suggestions

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/markup"
	"auditorium/models"
)

const (
	// readEvery is how long a community that no longer wants to be found can still be suggested.
	readEvery     = 6 * time.Hour
	maxHeadlines  = 3
	purposeLength = 300
)

// Check has each nearby community read when that is due, and forgets those that are no longer near.
func (s *Service) Check(ctx context.Context) error {
	if due, gone, err := s.outdated(s.DB.Read(ctx)); err != nil || len(due)+len(gone) == 0 {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		due, gone, err := s.outdated(tx)
		if err != nil {
			return err
		}
		for _, community := range due {
			community.CheckedAt = tx.Now
			if err := tx.Save(&community).Error; err != nil {
				return err
			}
			if err := s.Jobs.Enqueue(tx, models.ReadNearby{Community: community.IRI}); err != nil {
				return err
			}
		}
		return tx.Where("iri IN ?", gone).Delete(&models.NearbyCommunity{}).Error
	})
}

func (s *Service) outdated(tx *database.Tx) (due []models.NearbyCommunity, gone []string, err error) {
	near, err := s.survey(tx)
	wanted := slices.Concat(near.peers, near.candidates)
	for _, iri := range wanted {
		if community := near.stored[iri]; !community.CheckedAt.After(tx.Now.Add(-readEvery)) {
			community.IRI = iri
			due = append(due, community)
		}
	}
	for iri := range near.stored {
		if !slices.Contains(wanted, iri) {
			gone = append(gone, iri)
		}
	}
	return due, gone, err
}

// Read fetches a community's profile. One that does not answer has none until the next time.
func (s *Service) Read(ctx context.Context, job models.ReadNearby) error {
	profile, err := s.fetch(ctx, job.Community)
	if actors.Final(err) || errors.Is(err, actors.ErrUnreachable) {
		profile = nil
	} else if err != nil {
		return err
	}
	err = s.DB.Write(ctx, func(tx *database.Tx) error {
		return tx.Select("profile").Updates(&models.NearbyCommunity{IRI: job.Community, Profile: profile}).Error
	})
	if err != nil || profile == nil || len(profile.Follows) == 0 {
		return err
	}
	return s.Check(ctx)
}

// fetch believes only the community's own server, both about its wish to be found and about all that is shown of it.
func (s *Service) fetch(ctx context.Context, iri string) (*models.CommunityProfile, error) {
	actor, err := actors.GetAs[*vocab.Actor](ctx, s.Client, iri)
	if err != nil || !vocab.SameOrigin(actor.Following, iri) {
		return nil, err
	}
	following, err := actors.GetAs[*vocab.Collection](ctx, s.Client, actor.Following)
	if err != nil {
		return nil, err
	}
	profile := &models.CommunityProfile{Outsider: actors.Describe(actor), Purpose: purposeIn(actor.Summary)}
	for _, item := range following.Items[:min(len(following.Items), maxFollows)] {
		if followed := item.IRI(); followed == communityAt(followed) && !slices.Contains(profile.Follows, followed) {
			profile.Follows = append(profile.Follows, followed)
		}
	}
	if actor.ApprovesFollowers || !vocab.SameOrigin(actor.Outbox, iri) {
		return profile, nil
	}
	profile.Findings, err = s.headlines(ctx, actor)
	return profile, err
}

// purposeIn leaves out a summary's last paragraph, which only says how to follow.
func purposeIn(summary string) string {
	text := markup.PlainText(summary)
	return markup.Excerpt(text[:max(strings.LastIndex(text, "\n\n"), 0)], purposeLength)
}

// headlines fetches each post, since the copies in an outbox lack the finding's own fields.
func (s *Service) headlines(ctx context.Context, community *vocab.Actor) (found []models.FindingHeadline, err error) {
	outbox, err := actors.GetAs[*vocab.Collection](ctx, s.Client, community.Outbox)
	if err != nil {
		return nil, err
	}
	for _, item := range outbox.Items[:min(len(outbox.Items), maxHeadlines)] {
		post := innermost(item).IRI()
		if !vocab.SameOrigin(post, community.ID) {
			continue
		}
		note, err := actors.GetAs[*vocab.Note](ctx, s.Client, post)
		if actors.UnlessFinal(err) != nil {
			return nil, err
		}
		if err == nil && note.Finding != nil && note.IsPublic() && slices.Contains(models.Standings(), note.Finding.Standing) {
			found = append(found, models.FindingHeadline{
				Post: post, URL: note.Page(), Title: markup.Excerpt(note.Finding.Title, models.MaxTitle), Standing: note.Finding.Standing,
			})
		}
	}
	return found, nil
}

// innermost looks inside activities, whose depth the decoder has bounded.
func innermost(object vocab.Object) vocab.Object {
	if activity, wrapped := object.(*vocab.Activity); wrapped && activity.Object != nil {
		return innermost(activity.Object)
	}
	return object
}

// ReceiveDelete drops the headline of a withdrawn finding. The caller has checked that the actor's server owns it.
func ReceiveDelete(tx *database.Tx, actor, iri string) error {
	community, err := database.One[models.NearbyCommunity](tx.Where("iri = ?", communityAt(actor)))
	if err != nil || community.Profile == nil {
		return models.IfNotFound(err, nil)
	}
	community.Profile.Findings = slices.DeleteFunc(community.Profile.Findings, func(f models.FindingHeadline) bool { return f.Post == iri })
	return tx.Save(&community).Error
}
