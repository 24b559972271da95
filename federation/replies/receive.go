// Package replies keeps what people on other servers answer to the community's findings.
//
// Only public replies are kept. A direct or followers-only message is dropped on arrival, so it cannot be shown.
package replies

import (
	"context"
	"slices"

	"auditorium/federation/actors"
	"auditorium/federation/peers"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
)

const (
	// maxAncestors bounds the fetches that one reply can cause.
	maxAncestors = 3
	// maxPerServer bounds what one server can add to one finding.
	maxPerServer = 500
)

// Service receives, lists and moderates outside replies.
type Service struct {
	DB        *database.DB
	Policy    *policies.Policy
	Local     *actors.Local
	Client    *actors.Client
	Directory *actors.Directory
}

// Receive stores a reply or an edit of one. The caller has checked that it comes from its author.
func (s *Service) Receive(ctx context.Context, note *vocab.Note, isEdit bool) error {
	if !isEdit && !isShowable(note) {
		return nil
	}
	ancestors, err := s.missingAncestors(ctx, note)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		for _, ancestor := range slices.Backward(ancestors) {
			if err := s.store(tx, ancestor, false); err != nil {
				return err
			}
		}
		return s.store(tx, note, isEdit)
	})
}

func isShowable(note *vocab.Note) bool {
	return note.IsPublic() && note.InReplyTo != "" && !note.IsVote()
}

// missingAncestors fetches the replies between a note that addresses us and the thread, for when it has overtaken them.
func (s *Service) missingAncestors(ctx context.Context, note *vocab.Note) ([]*vocab.Note, error) {
	if !slices.ContainsFunc(slices.Concat(note.To, note.Cc), s.Local.Owns) {
		return nil, nil
	}
	var ancestors []*vocab.Note
	for len(ancestors) < maxAncestors && isShowable(note) && !s.Local.Owns(note.InReplyTo) {
		if _, err := s.place(s.DB.Read(ctx), note); !models.IsKind(err, models.KindNotFound) {
			return ancestors, err
		}
		parent, err := actors.GetAs[*vocab.Note](ctx, s.Client, note.InReplyTo)
		if err != nil || !vocab.SameOrigin(parent.AttributedTo, parent.ID) {
			break // A third server's trouble must not make the sender try again, with all its other deliveries waiting.
		}
		if _, err := s.Directory.Resolve(ctx, parent.AttributedTo); err != nil {
			break
		}
		ancestors, note = append(ancestors, parent), parent
	}
	return ancestors, nil
}

// place is a new reply in the thread that the note answers, or models.NotFound.
func (s *Service) place(tx *database.Tx, note *vocab.Note) (models.OutsideReply, error) {
	reply := models.OutsideReply{ID: models.NewID(), IRI: note.ID, Actor: note.AttributedTo, Moderation: models.ModerationVisible}
	if s.Local.Owns(note.InReplyTo) {
		post, err := s.Local.Post(tx, note.InReplyTo)
		if reply.FindingID = post.FindingID; post.WithdrawnAt != nil {
			err = models.NotFound()
		}
		return reply, err
	}
	parent, err := database.One[models.OutsideReply](tx.Where("iri = ?", note.InReplyTo))
	reply.FindingID, reply.ParentID = parent.FindingID, parent.ID
	return reply, err
}

func (s *Service) store(tx *database.Tx, note *vocab.Note, isEdit bool) error {
	if deleted, err := actors.Retired(tx, note.AttributedTo, note.ID); err != nil || deleted {
		return err
	}
	reply, err := database.One[models.OutsideReply](tx.Where("iri = ?", note.ID))
	switch {
	case models.IsKind(err, models.KindNotFound):
		return s.add(tx, note)
	case err != nil || !isEdit || reply.Actor != note.AttributedTo || reply.Deleted || reply.Moderation == models.ModerationPurged:
		return err
	case !note.Updated.IsZero() && note.Updated.Before(reply.RevisedAt):
		return nil
	case !isShowable(note):
		return s.ReceiveDelete(tx, reply.Actor, reply.IRI)
	}
	reply.Edited = true
	return s.save(tx, reply, note)
}

func (s *Service) add(tx *database.Tx, note *vocab.Note) error {
	reply, err := s.place(tx, note)
	if err != nil || !isShowable(note) {
		return models.IfNotFound(err, nil)
	}
	sameServer := tx.Model(&models.RemoteActor{}).Select("iri").Where("domain = (SELECT domain FROM remote_actors WHERE iri = ?)", reply.Actor)
	added, err := database.Count(tx.Model(&models.OutsideReply{}).Where("finding_id = ? AND actor IN (?)", reply.FindingID, sameServer))
	if err != nil || added >= maxPerServer {
		return err
	}
	return s.save(tx, reply, note)
}

// save holds an edit as it would a new reply, or else approved words could be swapped for others.
func (s *Service) save(tx *database.Tx, reply models.OutsideReply, note *vocab.Note) error {
	content := note.Content
	if note.Markdown {
		content = markup.Markdown(content)
	}
	content, warning := markup.Sanitize(content), markup.Excerpt(markup.PlainText(note.Warning), models.MaxTitle)
	if content == reply.HTML && warning == reply.Warning {
		return nil
	}
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return err
	}
	reply.HTML, reply.Warning, reply.URL, reply.RevisedAt = content, warning, note.Page(), note.Revised()
	reply.Held = rules.Federation.HoldReplies && reply.Moderation == models.ModerationVisible
	if err := tx.Save(&reply).Error; err != nil {
		return err
	}
	if reply.Held {
		if err := peers.TellModerators(tx, models.NoticeReplyHeld, models.HeldRepliesPath); err != nil {
			return err
		}
	}
	return jobs.OutdateCaches(tx)
}

// ReceiveDelete destroys the words of the actor's own reply or, given the actor's own id, of all of theirs.
func (s *Service) ReceiveDelete(tx *database.Tx, actor, iri string) error {
	query := tx.Model(&models.OutsideReply{}).Where("actor = ?", actor)
	if iri != actor {
		query = query.Where("iri = ?", iri)
	}
	if err := database.Affected(query.Updates(map[string]any{"deleted": true, "html": "", "warning": ""})); err != nil {
		return models.IfNotFound(err, nil)
	}
	return jobs.OutdateCaches(tx)
}
