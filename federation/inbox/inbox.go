// Package inbox takes what other servers post. It authenticates an activity before anything else is done with it,
// and acts on it before it answers, so that 202 means done and a sender retries whatever was not.
package inbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"auditorium/federation/actors"
	"auditorium/federation/complaints"
	"auditorium/federation/delivery"
	"auditorium/federation/outbox"
	"auditorium/federation/positions"
	"auditorium/federation/replies"
	"auditorium/federation/signature"
	"auditorium/federation/subscriptions"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/memory"
	"auditorium/models"
	"auditorium/policies"
)

// timeLimit is within the 10 seconds that Lemmy waits.
const timeLimit = 9 * time.Second

// Inbox serves the shared inbox and each actor's own, which are all alike.
type Inbox struct {
	DB            *database.DB
	Log           *slog.Logger
	Origin        *url.URL
	Policy        *policies.Policy
	Client        *actors.Client
	Directory     *actors.Directory
	Queue         *delivery.Queue
	Responses     *replies.ResponseCarrier
	Studies       *replies.StudyCarrier
	Complaints    *complaints.Service
	Subscriptions *subscriptions.Service
	Receiver      *subscriptions.Receiver
	Outbox        *outbox.Service
	Replies       *replies.Service
	Positions     *positions.Service
}

// refusal is an answer whose reason may be told to the sender.
type refusal struct {
	status int
	error
}

// ServeHTTP implements http.Handler.
func (i *Inbox) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), timeLimit)
	defer cancel()
	err := i.receive(ctx, r)
	refused, isRefusal := errors.AsType[refusal](err)
	unfit, isUnfit := errors.AsType[*models.Error](err)
	switch {
	case err == nil:
		w.WriteHeader(http.StatusAccepted)
	case isRefusal:
		http.Error(w, refused.Error(), refused.status)
	case isUnfit:
		unfit.SetRetryAfter(w.Header())
		http.Error(w, i18n.English().Error(unfit), unfit.Kind.Status())
	case errors.Is(err, actors.ErrNotTheActor):
		// The cause stays here: it would tell a stranger what an address of their choice had answered.
		http.Error(w, actors.ErrNotTheActor.Error(), http.StatusUnauthorized)
	case errors.Is(err, policies.ErrNotAdmitted):
		http.Error(w, err.Error(), http.StatusForbidden)
	case errors.Is(err, actors.ErrUnreachable) || ctx.Err() != nil:
		// Not 401, which Lemmy would not retry.
		http.Error(w, "your server could not be reached to check this activity; send it again later", http.StatusServiceUnavailable)
	default:
		i.Log.ErrorContext(ctx, "inbox failed", "error", err)
		http.Error(w, "this server failed; send it again later", http.StatusInternalServerError)
	}
}

func (i *Inbox) receive(ctx context.Context, r *http.Request) error {
	claim, activity, err := i.read(r)
	if err != nil {
		return err
	}
	tx := i.DB.Read(ctx)
	if !vocab.SameOrigin(claim.KeyID, activity.Actor) {
		return actors.ErrNotTheActor
	}
	if err := i.Policy.AdmitPeer(tx, activity.Actor); err != nil {
		// A block stops everything but removals, which need no request to the blocked server.
		if errors.Is(err, policies.ErrNotAdmitted) && activity.Type == vocab.Delete {
			if sender, unknown := i.Directory.AuthenticateStored(ctx, claim, activity.Actor); unknown == nil {
				return i.delete(ctx, sender, activity.Object.IRI())
			}
		}
		return err
	}
	// Servers tell everyone when an account changes or goes. Of a stranger's there is nothing to do, or to fetch.
	if (activity.Type == vocab.Delete || activity.Type == vocab.Update) && activity.Object.IRI() == activity.Actor {
		if _, err := actors.Known(tx, activity.Actor); err != nil {
			return models.IfNotFound(err, nil)
		}
	}
	sender, err := i.Directory.Authenticate(ctx, claim, activity.Actor)
	if err != nil || activity.ID == "" {
		return err
	}
	if !vocab.SameOrigin(activity.ID, sender.IRI) {
		return refusal{http.StatusBadRequest, errors.New("the activity's id is not on its actor's server")}
	}
	if err := i.Queue.Heard(ctx, sender); err != nil {
		return err
	}
	if err := i.Outbox.RecordMention(ctx, sender, mentioned(activity)); err != nil {
		return err
	}
	return i.dispatch(ctx, sender, activity)
}

// read makes every check that needs neither the database nor the network.
func (i *Inbox) read(r *http.Request) (signature.Claim, *vocab.Activity, error) {
	fail := func(status int, err error) (signature.Claim, *vocab.Activity, error) {
		return signature.Claim{}, nil, refusal{status, err}
	}
	body, err := memory.ReadText(r.Context(), io.LimitReader(r.Body, vocab.MaxBytes+1))
	if memory.Refused(err) {
		return signature.Claim{}, nil, err
	} else if err != nil {
		return fail(http.StatusBadRequest, errors.New("the body could not be read"))
	}
	if err := vocab.CheckLimits(body); err != nil {
		return fail(http.StatusRequestEntityTooLarge, err)
	}
	claim, err := signature.Read(r, body, i.Origin, time.Now())
	if err != nil {
		return fail(http.StatusUnauthorized, err)
	}
	if !vocab.IsJSON(r.Header.Get("Content-Type")) {
		return fail(http.StatusUnsupportedMediaType, fmt.Errorf("the content type must be %s", vocab.ContentType))
	}
	object, err := vocab.Decode(body)
	if err != nil {
		return fail(http.StatusBadRequest, err)
	}
	activity, ok := object.(*vocab.Activity)
	if !ok || activity.Actor == "" {
		return fail(http.StatusBadRequest, errors.New("the document must be an activity, with an actor"))
	}
	return claim, activity, nil
}
