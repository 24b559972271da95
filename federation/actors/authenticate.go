package actors

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"auditorium/federation/signature"
	"auditorium/federation/vocab"
	"auditorium/models"
)

// ErrNotTheActor means that a request was not shown to come from the actor that it names.
var ErrNotTheActor = errors.New("the request is not signed by a key of the activity's actor")

// How long a failure is remembered.
const (
	afterRefusal = time.Minute
	afterOutage  = 3 * time.Second
)

type setback struct {
	err   error
	until time.Time
}

// Authenticate returns the actor if one of the keys that it lists made the signature.
//
// It starts from the actor and never from the key's id, so a key cannot claim an owner, and it is all one whether
// that id is a fragment or a path. When the stored keys do not match, the actor may have new ones, and is fetched again.
func (d *Directory) Authenticate(ctx context.Context, claim signature.Claim, iri string) (models.RemoteActor, error) {
	if !vocab.SameOrigin(claim.KeyID, iri) {
		return models.RemoteActor{}, ErrNotTheActor
	}
	stored, err := Known(d.db.Read(ctx), iri)
	if err != nil && !models.IsKind(err, models.KindNotFound) {
		return stored, err
	}
	matched := verify(claim, stored) == nil
	if matched && d.db.Now().Sub(stored.FetchedAt) < freshFor {
		return stored, nil
	}
	actor, err := d.verifyAfresh(ctx, claim, iri)
	// An actor that has been deleted can still sign the Delete that says so.
	if matched && (Gone(err) || errors.Is(err, ErrUnreachable)) {
		return stored, nil
	}
	return actor, err
}

// AuthenticateStored is Authenticate for a server that may not be asked: only the keys that are already held count.
func (d *Directory) AuthenticateStored(ctx context.Context, claim signature.Claim, iri string) (models.RemoteActor, error) {
	stored, err := Known(d.db.Read(ctx), iri)
	if err != nil {
		return stored, models.IfNotFound(err, ErrNotTheActor)
	}
	return stored, verify(claim, stored)
}

// Signer is Authenticate for a fetch, which names a key and no actor.
func (d *Directory) Signer(ctx context.Context, claim signature.Claim) (models.RemoteActor, error) {
	if iri, _, fragment := strings.Cut(claim.KeyID, "#"); fragment {
		return d.Authenticate(ctx, claim, iri)
	}
	parent := claim.KeyID[:max(strings.LastIndex(claim.KeyID, "/"), 0)]
	if actor, err := d.AuthenticateStored(ctx, claim, parent); !errors.Is(err, ErrNotTheActor) {
		return actor, err
	}
	if recent, ok := d.setbacks.Get(claim.KeyID); ok && d.db.Now().Before(recent.until) {
		return models.RemoteActor{}, recent.err
	}
	document, err := d.client.Get(ctx, claim.KeyID)
	var actor models.RemoteActor
	if key, isKey := document.(*vocab.Key); isKey {
		actor, err = d.Authenticate(ctx, claim, key.Owner)
	} else if err == nil {
		actor, err = d.Authenticate(ctx, claim, document.IRI())
	}
	if err != nil {
		d.setbacks.Add(claim.KeyID, setback{err, d.db.Now().Add(afterOutage)})
	}
	return actor, err
}

func (d *Directory) verifyAfresh(ctx context.Context, claim signature.Claim, iri string) (models.RemoteActor, error) {
	if recent, ok := d.setbacks.Get(iri); ok && d.db.Now().Before(recent.until) {
		return models.RemoteActor{}, recent.err
	}
	actor, err := d.Refresh(ctx, iri)
	if err == nil {
		err = verify(claim, actor)
	} else if Final(err) {
		err = fmt.Errorf("%w: the actor could not be read: %w", ErrNotTheActor, err)
	}
	switch {
	case errors.Is(err, ErrNotTheActor):
		d.setbacks.Add(iri, setback{err, d.db.Now().Add(afterRefusal)})
	case errors.Is(err, ErrUnreachable):
		d.setbacks.Add(iri, setback{err, d.db.Now().Add(afterOutage)})
	}
	return actor, err
}

func verify(claim signature.Claim, actor models.RemoteActor) error {
	material, listed := actor.Keys[vocab.CleanIRI(claim.KeyID)]
	if !listed {
		return ErrNotTheActor
	}
	key, err := signature.ParsePublicKey(material)
	if err == nil {
		err = claim.Verify(key)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotTheActor, err)
	}
	return nil
}
