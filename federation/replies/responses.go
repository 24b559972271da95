package replies

import (
	"context"
	"html"
	"strings"

	"auditorium/federation/actors"
	"auditorium/federation/delivery"
	"auditorium/federation/vocab"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/markup"
	"auditorium/models"
)

// The deliveries that Compose and ComposeRejection make.
const (
	ResponseDelivery  models.DeliveryKind = "response"
	ResponseRejection models.DeliveryKind = "response_rejection"
)

// ResponseCarrier carries practitioners' responses to the Auditorium whose finding they answer. A response travels as a
// reply in the name of the sending community. It comes back, with the members' retests, as part of the finding.
type ResponseCarrier struct {
	DB        *database.DB
	Local     *actors.Local
	Responses *responses.Service
	Queue     *delivery.Queue
}

// Federate does the job that governance enqueues when a response to a received finding is written or withdrawn,
// or one from elsewhere is discarded.
func (s *ResponseCarrier) Federate(ctx context.Context, job models.FederateResponse) error {
	out, err := s.Responses.Outgoing(ctx, job.Response)
	if models.IsKind(err, models.KindNotFound) {
		return s.DB.Write(ctx, func(tx *database.Tx) error { return s.reject(tx, job.Response) })
	} else if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		origin, err := actors.Known(tx, out.To)
		if err != nil {
			return err
		}
		return s.Queue.Enqueue(tx, models.Delivery{Inbox: origin.Inbox, Kind: ResponseDelivery, SubjectID: job.Response})
	})
}

func (s *ResponseCarrier) reject(tx *database.Tx, id models.ID) error {
	discarded, err := database.One[models.Response](tx.Where("id = ? AND held AND withdrawn", id))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	sender, err := actors.Known(tx, discarded.RemoteActor)
	if err != nil {
		return err
	}
	return s.Queue.Enqueue(tx, models.Delivery{Inbox: sender.Inbox, Kind: ResponseRejection, SubjectID: id, Actor: sender.IRI, Object: discarded.RemoteIRI})
}

// ComposeRejection tells a response's sender that a moderator has discarded it.
func (s *ResponseCarrier) ComposeRejection(_ context.Context, d models.Delivery) (*vocab.Activity, error) {
	return &vocab.Activity{
		Addressing: vocab.Addressing{To: []string{d.Actor}}, ID: s.Local.ActivityIRI(d.ID), Type: vocab.Reject,
		Actor: s.Local.IRI(models.CommunityActor), Object: vocab.Link(d.Object),
	}, nil
}

// ReceiveRejection takes that word, about a response that was sent to the same community.
func (s *ResponseCarrier) ReceiveRejection(ctx context.Context, from models.RemoteActor, iri string) error {
	id, ours := strings.CutPrefix(iri, s.Local.Site.URL(models.ResponsePath("")))
	if !ours {
		return nil
	}
	out, err := s.Responses.Outgoing(ctx, models.ID(id))
	if err != nil || out.To != from.IRI {
		return models.IfNotFound(err, nil)
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return responses.RecordProgress(tx, models.ID(id), models.ResponseDiscarded)
	})
}

// RecordResults implements delivery.Recorder.
func RecordResults(tx *database.Tx, results []delivery.Result) error {
	for _, result := range results {
		progress := models.ResponseUndelivered
		switch {
		case result.Kind != ResponseDelivery:
			continue
		case result.Accepted:
			progress = models.ResponseDelivered
		case result.Refused:
			progress = models.ResponseRefused
		}
		if err := responses.RecordProgress(tx, result.SubjectID, progress); err != nil {
			return err
		}
	}
	return nil
}

// ComposeRemoval is Compose for a blocked server, which is sent only the deletion.
func (s *ResponseCarrier) ComposeRemoval(ctx context.Context, d models.Delivery) (*vocab.Activity, error) {
	activity, err := s.Compose(ctx, d)
	if err != nil || activity == nil || activity.Type != vocab.Delete {
		return nil, err
	}
	return activity, nil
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
