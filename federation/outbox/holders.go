package outbox

import (
	"context"

	"gorm.io/gorm/clause"

	"auditorium/federation/actors"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// maxInboxesPerHolder bounds the deliveries that one server can have each change to a finding cause.
const maxInboxesPerHolder = 100

// RecordFetch notes that an actor's server is about to have a copy of a post, and so must hear of changes to it.
func (s *Service) RecordFetch(ctx context.Context, by models.RemoteActor, id models.ID) error {
	post, err := actors.FindPost(s.DB.Read(ctx), id)
	if err != nil || post.WithdrawnAt != nil {
		return models.IfNotFound(err, nil)
	}
	return s.recordHolder(ctx, by, post.FindingID)
}

// RecordOutboxFetch is RecordFetch for the findings that an outbox holds in full.
func (s *Service) RecordOutboxFetch(ctx context.Context, by models.RemoteActor) error {
	posts, err := latest(standing(s.DB.Read(ctx)), inlineFindings)
	if err != nil {
		return err
	}
	return s.recordHolder(ctx, by, lists.Map(posts, func(p models.Post) models.ID { return p.FindingID })...)
}

// RecordMention notes that an actor has answered, quoted, boosted or liked a post. If that is gone, its server is told so.
func (s *Service) RecordMention(ctx context.Context, by models.RemoteActor, iri string) error {
	post, err := s.Local.Post(s.DB.Read(ctx), iri)
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	if post.WithdrawnAt == nil {
		return s.recordHolder(ctx, by, post.FindingID)
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		deletion := models.Delivery{Inbox: by.SharedInbox, Kind: bareDelete, SubjectID: post.ID}
		if queued, err := database.Exists(tx.Model(&deletion).Where(&deletion)); err != nil || queued {
			return err
		}
		return s.Queue.Enqueue(tx, deletion)
	})
}

func (s *Service) recordHolder(ctx context.Context, by models.RemoteActor, findings ...models.ID) error {
	known, err := database.Count(s.DB.Read(ctx).Model(&models.Holder{}).Where("finding_id IN ? AND inbox = ?", findings, by.SharedInbox))
	if err != nil || known == len(findings) {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		for _, finding := range findings {
			inboxes, err := database.Count(tx.Model(&models.Holder{}).Where("finding_id = ? AND domain = ?", finding, by.Domain))
			if err == nil && inboxes < maxInboxesPerHolder {
				holder := models.Holder{FindingID: finding, Inbox: by.SharedInbox, Domain: by.Domain, Actor: by.IRI}
				err = tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&holder).Error
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// RecordDeletedFollower keeps the server of a follower whose account is gone among those that hold the findings.
func RecordDeletedFollower(tx *database.Tx, gone models.RemoteActor) error {
	return tx.Exec(`INSERT INTO holders (finding_id, inbox, domain, actor)
		SELECT finding_id, ?, ?, ? FROM posts WHERE dissent_id IS NULL AND withdrawn_at IS NULL
		AND EXISTS (SELECT 1 FROM followers WHERE actor = ? AND (state = ? OR left_at > posts.created_at)) ON CONFLICT DO NOTHING`,
		gone.SharedInbox, gone.Domain, gone.IRI, gone.IRI, models.FollowActive).Error
}
