package replies

import (
	"context"
	"strings"
	"unicode/utf8"

	"auditorium/federation/actors"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
)

// Reading is what a moderator takes a reply to say. Its words stay the author's.
type Reading struct {
	Kind    models.ResponseKind `json:"kind" enum:"acknowledged,investigating,fixed,declined,question"`
	Version string              `json:"version,omitempty" doc:"With fixed: the version that has the fix."`
	Digest  string              `json:"digest,omitempty" doc:"That of the words that were read."`
}

// Recognise makes a reply a practitioner's response to its finding, and shows it if it was not shown.
func (s *Service) Recognise(ctx context.Context, actor models.Actor, id models.ID, reading Reading) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		reply, err := database.One[models.OutsideReply](reviewable(tx).Where("id = ?", id))
		if err != nil {
			return err
		}
		if err := s.decide(tx, actor, reply, Decision{State: StateShown, Digest: reading.Digest}); err != nil {
			return err
		}
		author, err := actors.Known(tx, reply.Actor)
		if err != nil {
			return err
		}
		return s.Responses.Recognise(tx, actor, responses.Incoming{
			Finding: reply.FindingID, IRI: reply.IRI, Actor: author.IRI, Handle: author.Handle,
			Statement: models.Statement{Kind: reading.Kind, Version: reading.Version, Text: words(reply)},
		})
	})
}

func words(reply models.OutsideReply) string {
	text := strings.TrimSpace(reply.Warning + "\n\n" + markup.PlainText(reply.HTML))
	if utf8.RuneCountInString(text) > models.MaxText {
		return markup.Excerpt(text, models.MaxText)
	}
	return text
}

// reword keeps the response that a reply was recognised as, if any, in step with an edit that is shown.
// An edit that leaves it without the words that its kind needs withdraws it.
func (s *Service) reword(tx *database.Tx, reply models.OutsideReply) error {
	err := s.Responses.Reword(tx, reply.Actor, reply.IRI, words(reply))
	if models.IsKind(err, models.KindInvalid) {
		return s.Responses.Retract(tx, reply.Actor, reply.IRI)
	}
	return err
}
