package replies

import (
	"auditorium/federation/actors"
	"auditorium/federation/peers"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
)

func (s *Service) store(tx *database.Tx, note arrival, isEdit bool) error {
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
	case !isShowable(note.Note):
		return s.drop(tx, reply)
	case note.html == reply.HTML && note.warning == reply.Warning:
		return tx.Model(&reply).Update("revised_at", note.Revised()).Error
	}
	return s.edit(tx, reply, note)
}

// add remembers a reply that an edit has taken out of public view, in case its public form is yet to come.
func (s *Service) add(tx *database.Tx, note arrival) error {
	reply, err := s.place(tx, note.Note)
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	if !isShowable(note.Note) {
		return actors.Retire(tx, reply.Actor, reply.IRI, actors.RememberFor)
	}
	if err := s.fill(tx, &reply, note); err != nil {
		return err
	}
	if err := tx.Create(&reply).Error; err != nil || reply.Held {
		return err
	}
	return jobs.OutdateCaches(tx)
}

func (s *Service) edit(tx *database.Tx, reply models.OutsideReply, note arrival) error {
	if err := s.fill(tx, &reply, note); err != nil {
		return err
	}
	reply.Edited = true
	if err := tx.Save(&reply).Error; err != nil {
		return err
	}
	if stateOf(reply) == StateShown {
		if err := s.reword(tx, reply); err != nil {
			return err
		}
	}
	return jobs.OutdateCaches(tx)
}

// fill holds an edit as it would a new reply, or else approved words could be swapped for others.
func (s *Service) fill(tx *database.Tx, reply *models.OutsideReply, note arrival) error {
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return err
	}
	reply.HTML, reply.Warning, reply.URL, reply.RevisedAt = note.html, note.warning, note.Page(), note.Revised()
	reply.Held = rules.Federation.HoldReplies
	if err := charge(tx, *reply); err != nil || stateOf(*reply) != StateHeld {
		return err
	}
	return peers.TellModerators(tx, models.NoticeReplyHeld, models.HeldRepliesPath)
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
