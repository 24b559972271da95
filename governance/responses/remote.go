package responses

import (
	"context"
	"time"

	"auditorium/governance/findings"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// Outgoing is a response to another community's finding, as it is to be sent there.
type Outgoing struct {
	IRI, FindingIRI string
	// To is the actor of the community that published the finding.
	To        string
	Statement models.Statement
	CreatedAt time.Time
	// Withdrawn asks for a deletion. Statement is then empty.
	Withdrawn bool
}

// Outgoing reads a response to a received finding at the moment of sending.
func (s *Service) Outgoing(ctx context.Context, id models.ID) (Outgoing, error) {
	tx := s.DB.Read(ctx)
	row, err := database.One[models.Response](tx.Where("id = ?", id))
	if err != nil {
		return Outgoing{}, err
	}
	finding, err := database.One[models.Finding](tx.Where("id = ? AND remote_iri <> ''", row.FindingID))
	if err != nil {
		return Outgoing{}, err
	}
	out := Outgoing{
		IRI: s.Site.URL(models.ResponsePath(id)), FindingIRI: finding.RemoteIRI, To: finding.RemoteActor, CreatedAt: row.CreatedAt,
		Withdrawn: row.Withdrawn || row.Moderation != models.ModerationVisible,
	}
	if !out.Withdrawn {
		out.Statement = row.Statement
	}
	return out, nil
}

// Incoming is a response to a local finding, from an actor on another server whose signature has been checked.
type Incoming struct {
	Finding    models.ID
	IRI, Actor string
	// Handle names the actor as @name@host.
	Handle    string
	Statement models.Statement
}

func (in Incoming) record() models.Response {
	return models.Response{FindingID: in.Finding, Statement: in.Statement, RemoteIRI: in.IRI, RemoteActor: in.Actor, RemoteHandle: in.Handle}
}

// Receive takes a response from another instance, once.
func (s *Service) Receive(tx *database.Tx, in Incoming) error {
	if repeated, err := seenBefore(tx, in); err != nil || repeated {
		return err
	}
	return s.takeFromOutside(tx, new(in.record()))
}

// takeFromOutside stores a response from someone with no account here. Where the charter holds outside replies it waits
// for a moderator, unless the community has already recognised its sender.
func (s *Service) takeFromOutside(tx *database.Tx, row *models.Response) error {
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return err
	}
	recognised, err := database.Exists(speakershipOf(tx, *row))
	if err != nil {
		return err
	}
	row.Held = rules.Federation.HoldReplies && !recognised
	if err := store(tx, row); err != nil {
		return err
	}
	if !row.Held {
		return s.publish(tx, *row)
	}
	moderators, err := database.Column[models.ID](policies.Moderators(tx), "id")
	if err != nil {
		return err
	}
	return notify.Send(tx, models.NoticeResponseHeld, Anchor(row.FindingID), moderators...)
}

// Recognise is a moderator's judgement that a public reply from the fediverse is a response.
func (s *Service) Recognise(tx *database.Tx, actor models.Actor, in Incoming) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	switch repeated, err := seenBefore(tx, in); {
	case err != nil:
		return err
	case repeated:
		return models.Conflict(models.Msg("response.error.recognised"))
	}
	row := in.record()
	if err := store(tx, &row); err != nil {
		return err
	}
	if err := ledger.Append(tx, models.EntryResponseRecognised, actor.ID, row.FindingID, ledger.Details{"response": string(row.ID)}); err != nil {
		return err
	}
	return s.publish(tx, row)
}

func seenBefore(tx *database.Tx, in Incoming) (bool, error) {
	if _, err := findings.FindLocal(tx, in.Finding); err != nil {
		return false, err
	}
	return database.Exists(tx.Model(&models.Response{}).Where("remote_iri <> '' AND remote_iri = ?", in.IRI))
}

// Retract honours a remote actor's deletion of a response or, with no object, of all of theirs. It ignores other objects.
func (s *Service) Retract(tx *database.Tx, actor, object string) error {
	rows, err := sentBy(tx, actor, object)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if err := s.withdraw(tx, row); err != nil {
			return err
		}
	}
	return nil
}

// Reword honours a remote actor's edit of a response. It ignores other objects.
func (s *Service) Reword(tx *database.Tx, actor, object, text string) error {
	row, err := database.Only(sentBy(tx, actor, object))
	if err != nil || row.Moderation == models.ModerationPurged {
		return models.IfNotFound(err, nil)
	}
	row.Text = text
	if row.Statement, err = check(row.Statement); err != nil {
		return err
	}
	if err := tx.Model(&row).Update("text", row.Text).Error; err != nil {
		return err
	}
	return s.Findings.Announce(tx, row.FindingID)
}

func sentBy(tx *database.Tx, actor, object string) ([]models.Response, error) {
	query := tx.Where("remote_actor <> '' AND remote_actor = ? AND NOT withdrawn", actor)
	if object != "" {
		query = query.Where("remote_iri = ?", object)
	}
	return database.All[models.Response](query)
}

// Ruling is a moderator's answer to a response that waits.
type Ruling struct {
	Admit bool `json:"admit" doc:"True shows it with the finding; false discards it."`
}

// Rule admits or discards a response that waits.
func (s *Service) Rule(ctx context.Context, actor models.Actor, id models.ID, ruling Ruling) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		row, err := database.One[models.Response](tx.Where("id = ? AND held AND NOT withdrawn", id))
		if err != nil {
			return err
		}
		entry, enact := models.EntryResponseRefused, s.discard
		if ruling.Admit {
			entry, enact = models.EntryResponseAdmitted, s.admit
		}
		if err := ledger.Append(tx, entry, actor.ID, row.FindingID, ledger.Details{"response": string(id)}); err != nil {
			return err
		}
		return enact(tx, row)
	})
}

func (s *Service) discard(tx *database.Tx, row models.Response) error {
	if err := s.withdraw(tx, row); err != nil || row.RemoteActor == "" {
		return err
	}
	return s.Jobs.Enqueue(tx, models.FederateResponse{Response: row.ID})
}

func (s *Service) admit(tx *database.Tx, row models.Response) error {
	if err := tx.Model(&row).Update("held", false).Error; err != nil {
		return err
	}
	return s.publish(tx, row)
}
