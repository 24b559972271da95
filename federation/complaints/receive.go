// Package complaints carries complaints between servers, as ActivityPub's Flag. Neither direction names who complained.
package complaints

import (
	"context"
	"slices"

	"auditorium/federation/actors"
	"auditorium/federation/delivery"
	"auditorium/federation/vocab"
	"auditorium/governance/moderation"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/markup"
	"auditorium/models"
)

const (
	// maxReason is what Mastodon keeps.
	maxReason = 5000
	// maxObjects bounds the work that one Flag can cause.
	maxObjects = 20
)

// Service takes other servers' complaints, and sends those of moderators.
type Service struct {
	Moderation *moderation.Service
	DB         *database.DB
	Local      *actors.Local
	Queue      *delivery.Queue
}

// Receive puts each post that a Flag names before the moderators: a finding, a dissent, or an outside reply.
// If the Flag names accounts too, a post counts only if it is by one of them.
func (s *Service) Receive(ctx context.Context, from models.RemoteActor, flag *vocab.Activity) error {
	named := lists.Map(append([]vocab.Object{flag.Object}, flag.Also...), vocab.Object.IRI)
	named = named[:min(len(named), maxObjects)]
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if repeated, err := actors.Retired(tx, from.IRI, flag.ID); err != nil || repeated {
			return err
		}
		accounts, err := s.accountsAmong(tx, named)
		if err != nil {
			return err
		}
		for _, iri := range named {
			target, owners, err := s.resolve(tx, iri)
			if err == nil && (len(accounts) == 0 || slices.ContainsFunc(owners, func(owner string) bool { return slices.Contains(accounts, owner) })) {
				err = s.Moderation.ComplainFromAfar(tx, from.Domain, moderation.Grievance{TargetRef: target, Reason: markup.Excerpt(flag.Reason, maxReason)})
			}
			// A server that has used up its day's complaints is not asked to send them again.
			if err != nil && !models.IsKind(err, models.KindNotFound) && !models.IsKind(err, models.KindRateLimited) {
				return err
			}
		}
		return actors.Retire(tx, from.IRI, flag.ID, actors.RememberFor)
	})
}

func (s *Service) accountsAmong(tx *database.Tx, iris []string) ([]string, error) {
	accounts, err := database.Column[string](tx.Model(&models.RemoteActor{}).Where("iri IN ?", iris), "iri")
	for _, iri := range iris {
		if _, ours := s.Local.Named(iri); ours {
			accounts = append(accounts, iri)
		}
	}
	return accounts, err
}

// resolve is what moderators know a post as, with the accounts that answer for it, or else models.NotFound.
func (s *Service) resolve(tx *database.Tx, iri string) (target models.TargetRef, owners []string, _ error) {
	if !s.Local.Owns(iri) {
		reply, err := database.One[models.OutsideReply](tx.Where("iri = ?", iri))
		return models.TargetRef{TargetKind: models.TargetReply, TargetID: reply.ID}, []string{reply.Actor}, err
	}
	post, err := s.Local.Post(tx, iri)
	if err == nil && post.WithdrawnAt != nil {
		err = models.NotFound()
	}
	target = models.TargetRef{TargetKind: models.TargetFinding, TargetID: post.FindingID}
	if post.DissentID != "" {
		target = models.TargetRef{TargetKind: models.TargetDissent, TargetID: post.DissentID}
	}
	return target, []string{s.Local.IRI(models.PublisherActor), s.Local.IRI(models.CommunityActor)}, err
}
