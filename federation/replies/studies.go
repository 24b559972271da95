package replies

import (
	"cmp"
	"context"
	"strings"

	"auditorium/audit/studies"
	"auditorium/federation/actors"
	"auditorium/federation/delivery"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/internal/markup"
	"auditorium/models"
)

// StudyDelivery is the delivery that StudyCarrier composes.
const StudyDelivery models.DeliveryKind = "study"

// StudyCarrier carries the figures of a study of a received finding to its origin, as a reply in this community's name.
// No case and no reply goes with them. They come back as part of the finding.
type StudyCarrier struct {
	DB    *database.DB
	Jobs  *jobs.Queue
	Local *actors.Local
	Queue *delivery.Queue
}

// Federate does the job that is enqueued when such a study closes, or is hidden or shown again.
func (s *StudyCarrier) Federate(ctx context.Context, job models.FederateStudy) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		out, err := studies.FindOutgoing(tx, s.Local.Site, job.Study)
		if err != nil {
			return models.IfNotFound(err, nil)
		}
		origin, err := actors.Known(tx, out.To)
		if err != nil {
			return models.IfNotFound(err, nil)
		}
		return s.Queue.Enqueue(tx, models.Delivery{Inbox: origin.Inbox, Kind: StudyDelivery, SubjectID: job.Study})
	})
}

// Compose creates the study's reply or, if by now it may not be shown, deletes it.
func (s *StudyCarrier) Compose(ctx context.Context, d models.Delivery) (*vocab.Activity, error) {
	out, err := studies.FindOutgoing(s.DB.Read(ctx), s.Local.Site, d.SubjectID)
	if err != nil {
		return nil, models.IfNotFound(err, nil)
	}
	activity := &vocab.Activity{
		Addressing: studyAddressing(out), ID: s.Local.ActivityIRI(d.ID), Type: vocab.Delete, Actor: s.Local.IRI(models.CommunityActor),
		Object: vocab.Tombstone(s.Local.Site.URL(models.StudyPath(d.SubjectID))),
	}
	if out.Study != nil {
		activity.Type = vocab.Create
		activity.Object, err = s.note(out)
	}
	return activity, err
}

// Note is what a study's address answers to another server.
func (s *StudyCarrier) Note(ctx context.Context, id models.ID) (vocab.Object, error) {
	out, err := studies.FindOutgoing(s.DB.Read(ctx), s.Local.Site, id)
	if err != nil || out.Study == nil {
		return nil, cmp.Or(err, models.NotFound())
	}
	return s.note(out)
}

func (s *StudyCarrier) note(out studies.Outgoing) (vocab.Object, error) {
	sent, err := vocab.StudyOf(*out.Study)
	return &vocab.Note{
		Addressing: studyAddressing(out), ID: sent.URL, AttributedTo: s.Local.IRI(models.CommunityActor), InReplyTo: out.FindingIRI,
		Content:   markup.Paragraphs(strings.Join(lists.Map(out.Study.Account(), i18n.English().Print), " ")),
		Published: sent.ClosedAt, Study: &sent,
	}, err
}

func studyAddressing(out studies.Outgoing) vocab.Addressing {
	return vocab.Addressing{To: []string{out.To}, Cc: []string{vocab.Public}, Audience: out.To}
}

// Receive takes a study of a local finding, from a server that follows the community. The caller has checked that the note
// comes from its author.
func (s *StudyCarrier) Receive(ctx context.Context, from models.RemoteActor, note *vocab.Note) error {
	study, err := note.Study.Received()
	if err != nil || !note.IsPublic() {
		return err
	}
	return models.IfNotFound(s.DB.Write(ctx, func(tx *database.Tx) error {
		post, err := s.Local.Post(tx, note.InReplyTo)
		if err != nil || post.DissentID != "" {
			return err
		}
		if err := database.Require(tx.Model(&models.Follower{}).Where("actor = ? AND state = ?", from.IRI, models.FollowActive)); err != nil {
			return err
		}
		finding, err := findings.FindLocal(tx, post.FindingID)
		if err != nil {
			return err
		}
		return studies.Receive(tx, s.Jobs, studies.Arrival{Finding: finding, IRI: note.ID, Actor: from.IRI, Handle: from.Handle, Study: study})
	}), nil)
}

// ReceiveDelete removes the actor's own study or, given the actor's own id, all of theirs.
func (s *StudyCarrier) ReceiveDelete(tx *database.Tx, actor, iri string) error {
	if iri == actor {
		iri = ""
	}
	return studies.Retract(tx, s.Jobs, actor, iri)
}
