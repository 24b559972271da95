package inbox

import (
	"context"
	"errors"
	"net/http"

	"auditorium/federation/actors"
	"auditorium/federation/outbox"
	"auditorium/federation/subscriptions"
	"auditorium/federation/suggestions"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/models"
)

// dispatch ignores any type that it does not name. Every handler is safe to repeat.
func (i *Inbox) dispatch(ctx context.Context, from models.RemoteActor, activity *vocab.Activity) error {
	switch activity.Type {
	case vocab.Follow:
		return i.Subscriptions.ReceiveFollow(ctx, from, activity)
	case vocab.Undo:
		if undone, embedded := activity.Object.(*vocab.Activity); embedded && undone.Type == vocab.Delete {
			return i.rereadReply(ctx, from, undone.Object.IRI())
		}
		return i.Subscriptions.ReceiveUndo(ctx, from, activity)
	case vocab.Accept:
		return i.Subscriptions.ReceiveAnswer(ctx, from, activity)
	case vocab.Reject:
		return errors.Join(i.Subscriptions.ReceiveAnswer(ctx, from, activity), i.Responses.ReceiveRejection(ctx, from, activity.Object.IRI()))
	case vocab.Announce:
		return i.Receiver.ReceiveAnnounce(ctx, from, activity)
	case vocab.Create, vocab.Update:
		return i.write(ctx, from, activity)
	case vocab.Delete:
		if err := i.delete(ctx, from, activity.Object.IRI()); err != nil {
			return err
		}
		standing, err := database.Exists(i.DB.Read(ctx).Model(&models.OutsideReply{}).Where("iri = ? AND NOT deleted", activity.Object.IRI()))
		if err != nil || !standing {
			return err
		}
		return i.rereadReply(ctx, from, activity.Object.IRI())
	case vocab.Flag:
		return i.Complaints.Receive(ctx, from, activity)
	case vocab.QuoteRequest:
		return i.Outbox.ReceiveQuoteRequest(ctx, from, activity)
	default:
		return nil
	}
}

// mentioned is the post that an activity shows its sender's server to hold: what it answers, builds on, boosts, likes or quotes.
func mentioned(activity *vocab.Activity) string {
	note, isNote := activity.Object.(*vocab.Note)
	switch {
	case !isNote || activity.Type != vocab.Create && activity.Type != vocab.Update:
		return activity.Object.IRI()
	case note.Finding != nil && note.Finding.BasedOn != nil:
		return note.Finding.BasedOn.Post
	}
	return note.InReplyTo
}

// rereadReply takes the word of anyone on a reply's server, such as a Lemmy admin, as a reason to ask that server.
func (i *Inbox) rereadReply(ctx context.Context, from models.RemoteActor, iri string) error {
	if !vocab.SameOrigin(iri, from.IRI) {
		return nil
	}
	return i.Replies.Reread(ctx, iri)
}

func (i *Inbox) write(ctx context.Context, from models.RemoteActor, activity *vocab.Activity) error {
	object := activity.Object
	if object.IRI() == "" {
		return nil
	}
	if !vocab.SameOrigin(object.IRI(), from.IRI) {
		return errNotOwner()
	}
	if object.IRI() == from.IRI {
		_, err := i.Directory.Refresh(ctx, from.IRI)
		return actors.UnlessFinal(err)
	}
	if _, linked := object.(vocab.Link); linked {
		var err error
		if object, err = actors.GetAs[*vocab.Note](ctx, i.Client, object.IRI()); err != nil {
			return actors.UnlessFinal(err)
		}
	}
	note, isNote := object.(*vocab.Note)
	switch {
	case !isNote:
		return nil
	case note.AttributedTo != from.IRI:
		return errNotOwner()
	case note.Study != nil:
		return i.Studies.Receive(ctx, from, note)
	case note.Response != nil:
		return i.Responses.Receive(ctx, from, note)
	case note.Finding == nil || note.InReplyTo != "":
		return i.Replies.Receive(ctx, note, activity.Type == vocab.Update)
	}
	return i.DB.Write(ctx, func(tx *database.Tx) error {
		if err := i.Positions.ReceiveNote(tx, note); err != nil {
			return err
		}
		return i.Receiver.ReceiveNote(tx, note)
	})
}

func errNotOwner() error {
	return refusal{http.StatusForbidden, errors.New("the object does not belong to the activity's actor")}
}

// delete removes whatever is stored under the id as the sender's own, and remembers the id in case its Create is yet to come.
func (i *Inbox) delete(ctx context.Context, from models.RemoteActor, iri string) error {
	if !vocab.SameOrigin(iri, from.IRI) {
		return errNotOwner()
	}
	return i.DB.Write(ctx, func(tx *database.Tx) error {
		for _, remove := range []func(*database.Tx, string, string) error{
			i.Receiver.ReceiveDelete, i.Positions.ReceiveDelete, i.Replies.ReceiveDelete, i.Responses.ReceiveDelete, i.Studies.ReceiveDelete, suggestions.ReceiveDelete,
		} {
			if err := remove(tx, from.IRI, iri); err != nil {
				return err
			}
		}
		if iri == from.IRI {
			if err := outbox.RecordDeletedFollower(tx, from); err != nil {
				return err
			}
			if err := subscriptions.ForgetActor(tx, from.IRI); err != nil {
				return err
			}
		}
		return actors.Retire(tx, from.IRI, iri, actors.RememberFor)
	})
}
