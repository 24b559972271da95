package replies

import (
	"auditorium/federation/actors"
	"auditorium/federation/peers"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// intake stores replies in one transaction, and does what they have in common once.
type intake struct {
	*Service
	tx   *database.Tx
	hold bool
	// bytes is by domain.
	bytes         map[string]int
	held, visible bool
}

func (s *Service) store(tx *database.Tx, notes ...arrival) error {
	return s.takeIn(tx, func(in *intake) error {
		for _, note := range notes {
			if err := in.storeOne(note); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) takeIn(tx *database.Tx, steps func(*intake) error) error {
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return err
	}
	in := &intake{Service: s, tx: tx, hold: rules.Federation.HoldReplies, bytes: map[string]int{}}
	if err := steps(in); err != nil {
		return err
	}
	for domain, bytes := range in.bytes {
		if err := charge(tx, domain, bytes); err != nil {
			return err
		}
	}
	if in.held {
		err = peers.TellModerators(tx, models.NoticeReplyHeld, models.HeldRepliesPath)
	}
	if err != nil || !in.visible {
		return err
	}
	return jobs.OutdateCaches(tx)
}

func (in *intake) storeOne(note arrival) error {
	if deleted, err := actors.Retired(in.tx, note.AttributedTo, note.ID); err != nil || deleted {
		return err
	}
	reply, err := database.One[models.OutsideReply](in.tx.Where("iri = ?", note.ID))
	switch {
	case models.IsKind(err, models.KindNotFound):
		return in.add(note)
	case err != nil || !note.isEdit || reply.Actor != note.AttributedTo || reply.Deleted || reply.Moderation == models.ModerationPurged:
		return err
	case !note.Updated.IsZero() && note.Updated.Before(reply.RevisedAt):
		return nil
	case !isShowable(note.Note):
		return in.drop(in.tx, reply)
	case note.html == reply.HTML && note.warning == reply.Warning:
		return in.tx.Model(&reply).Update("revised_at", note.Revised()).Error
	}
	return in.edit(reply, note)
}

// add remembers a reply that an edit has taken out of public view, in case its public form is yet to come.
func (in *intake) add(note arrival) error {
	reply, err := in.place(in.tx, note.Note)
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	if !isShowable(note.Note) {
		return actors.Retire(in.tx, reply.Actor, reply.IRI, actors.RememberFor)
	}
	in.fill(&reply, note)
	in.visible = in.visible || !reply.Held
	return in.tx.Create(&reply).Error
}

func (in *intake) edit(reply models.OutsideReply, note arrival) error {
	in.fill(&reply, note)
	reply.Edited, in.visible = true, true
	if err := in.tx.Save(&reply).Error; err != nil || stateOf(reply) != StateShown {
		return err
	}
	return in.reword(in.tx, reply)
}

// fill holds an edit as it would a new reply, or else approved words could be swapped for others.
func (in *intake) fill(reply *models.OutsideReply, note arrival) {
	reply.HTML, reply.Warning, reply.URL, reply.RevisedAt, reply.Held = note.html, note.warning, note.Page(), note.Revised(), in.hold
	in.bytes[policies.PeerDomain(reply.Actor)] += rowBytes + len(reply.HTML)
	in.held = in.held || stateOf(*reply) == StateHeld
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
