package outbox

import (
	"context"
	"encoding/base64"

	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/models"
)

// QuoteAnswer is the delivery that ComposeQuoteAnswer makes.
const QuoteAnswer models.DeliveryKind = "quote_answer"

// ReceiveQuoteRequest queues the answer to someone who asks to quote a post (FEP-044f).
func (s *Service) ReceiveQuoteRequest(ctx context.Context, from models.RemoteActor, request *vocab.Activity) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		post, err := s.Local.Post(tx, request.Object.IRI())
		if err != nil || !vocab.SameOrigin(request.Instrument, from.IRI) {
			return models.IfNotFound(err, nil)
		}
		return s.Queue.Enqueue(tx, models.Delivery{
			Inbox: from.Inbox, Kind: QuoteAnswer, SubjectID: post.ID, Actor: from.IRI, Object: request.ID, Instrument: request.Instrument,
		})
	})
}

// ComposeQuoteAnswer accepts for a finding that stands. A dissent is one person's, and is not offered for quoting.
func (s *Service) ComposeQuoteAnswer(ctx context.Context, d models.Delivery) (*vocab.Activity, error) {
	post, _, err := s.find(ctx, d.SubjectID)
	answer := &vocab.Activity{
		Addressing: vocab.Addressing{To: []string{d.Actor}},
		ID:         s.Local.ActivityIRI(d.ID), Type: vocab.Reject, Actor: s.Local.IRI(models.PublisherActor),
		Object: &vocab.Activity{ID: d.Object, Type: vocab.QuoteRequest, Actor: d.Actor, Object: vocab.Link(s.IRI(post.ID)), Instrument: d.Instrument},
	}
	if post.DissentID == "" && post.WithdrawnAt == nil {
		answer.Type, answer.Result = vocab.Accept, s.IRI(post.ID)+"/quotes/"+base64.RawURLEncoding.EncodeToString([]byte(d.Instrument))
	}
	return answer, err
}

// QuoteAuthorization needs no record: anyone on an admitted server may quote a finding for as long as it stands.
func (s *Service) QuoteAuthorization(ctx context.Context, id models.ID, token string) (vocab.Object, error) {
	quoting, err := base64.RawURLEncoding.DecodeString(token)
	if err != nil || vocab.CleanIRI(string(quoting)) == "" || s.Local.Policy.AdmitPeer(s.DB.Read(ctx), string(quoting)) != nil {
		return nil, models.NotFound()
	}
	return s.findingPost(ctx, id, "/quotes/"+token, func(iri string, _ thread) (vocab.Object, error) {
		return &vocab.QuoteAuthorization{ID: iri, AttributedTo: s.Local.IRI(models.PublisherActor), Quoting: string(quoting), Quoted: s.IRI(id)}, nil
	})
}
