package replies

import (
	"context"
	"html"

	"auditorium/federation/actors"
	"auditorium/federation/delivery"
	"auditorium/federation/vocab"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/markup"
	"auditorium/models"
)

// ResponseDelivery is the delivery that Compose makes.
const ResponseDelivery models.DeliveryKind = "response"

// ResponseCarrier carries practitioners' responses to the Auditorium whose finding they answer. A response travels as a
// reply in the name of the sending community. It comes back, with the members' retests, as part of the finding.
type ResponseCarrier struct {
	DB        *database.DB
	Local     *actors.Local
	Responses *responses.Service
	Queue     *delivery.Queue
}

// Federate does the job that governance enqueues when a response to a received finding is written or withdrawn.
func (s *ResponseCarrier) Federate(ctx context.Context, job models.FederateResponse) error {
	out, err := s.Responses.Outgoing(ctx, job.Response)
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		origin, err := actors.Known(tx, out.To)
		if err != nil {
			return err
		}
		return s.Queue.Enqueue(tx, models.Delivery{Inbox: origin.Inbox, Kind: ResponseDelivery, SubjectID: job.Response})
	})
}

// Note is a response to a received finding, or its Tombstone.
func (s *ResponseCarrier) Note(ctx context.Context, id models.ID) (vocab.Object, error) {
	out, err := s.Responses.Outgoing(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.note(out), nil
}

func (s *ResponseCarrier) note(out responses.Outgoing) vocab.Object {
	if out.Withdrawn {
		return vocab.Tombstone(out.IRI)
	}
	lead := models.Msg(models.Named("post.response", out.Statement.Kind).Key, "version", out.Statement.Version)
	return &vocab.Note{
		Addressing: responseAddressing(out), ID: out.IRI, AttributedTo: s.Local.IRI(models.CommunityActor), InReplyTo: out.FindingIRI,
		Content:   "<p><strong>" + html.EscapeString(i18n.English().Print(lead)) + "</strong></p>" + markup.Markdown(out.Statement.Text),
		Published: out.CreatedAt, Response: &vocab.Statement{Kind: out.Statement.Kind, Text: out.Statement.Text, Version: out.Statement.Version},
	}
}

func responseAddressing(out responses.Outgoing) vocab.Addressing {
	return vocab.Addressing{To: []string{out.To}, Cc: []string{vocab.Public}, Audience: out.To}
}

// Compose creates the response or, if by now it is withdrawn, deletes it.
func (s *ResponseCarrier) Compose(ctx context.Context, d models.Delivery) (*vocab.Activity, error) {
	out, err := s.Responses.Outgoing(ctx, d.SubjectID)
	if err != nil {
		return nil, models.IfNotFound(err, nil)
	}
	activity := &vocab.Activity{
		Addressing: responseAddressing(out), ID: s.Local.ActivityIRI(d.ID), Type: vocab.Create, Actor: s.Local.IRI(models.CommunityActor), Object: s.note(out),
	}
	if out.Withdrawn {
		activity.Type = vocab.Delete
	}
	return activity, nil
}

// Receive takes a public response to a local finding. The caller has checked that the note comes from its author.
func (s *ResponseCarrier) Receive(ctx context.Context, from models.RemoteActor, note *vocab.Note) error {
	if !note.IsPublic() {
		return nil
	}
	err := s.DB.Write(ctx, func(tx *database.Tx) error {
		post, err := s.Local.Post(tx, note.InReplyTo)
		if err != nil || post.DissentID != "" {
			return err
		}
		if deleted, err := actors.Retired(tx, from.IRI, note.ID); err != nil || deleted {
			return err
		}
		return s.Responses.Receive(tx, responses.Incoming{Finding: post.FindingID, IRI: note.ID, Actor: from.IRI, Handle: from.Handle,
			Statement: models.Statement{Kind: note.Response.Kind, Text: note.Response.Text, Version: note.Response.Version},
		})
	})
	return models.IfNotFound(err, nil)
}

// ReceiveDelete withdraws the actor's own response or, given the actor's own id, all of theirs.
func (s *ResponseCarrier) ReceiveDelete(tx *database.Tx, actor, iri string) error {
	if iri == actor {
		iri = ""
	}
	return s.Responses.Retract(tx, actor, iri)
}
