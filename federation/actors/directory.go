package actors

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/hashicorp/golang-lru/v2"
	"gorm.io/gorm/clause"

	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
)

const (
	// freshFor is how long a stored actor, and so a key that has been revoked, is believed.
	freshFor = 24 * time.Hour
	maxName  = 100
)

// Directory finds remote actors, and keeps what they said of themselves.
type Directory struct {
	client *Client
	db     *database.DB
	// allowHTTP lets a handle be looked up without TLS.
	allowHTTP bool
	// setbacks keeps a stream of bad requests from becoming a stream of fetches.
	setbacks *lru.Cache[string, setback]
}

// NewDirectory returns a directory that fetches through client.
func NewDirectory(client *Client, allowHTTP bool) *Directory {
	setbacks, _ := lru.New[string, setback](4096) // It fails only for a size below one.
	return &Directory{client: client, db: client.Local.DB, allowHTTP: allowHTTP, setbacks: setbacks}
}

// Known is a stored actor, or models.NotFound.
func Known(tx *database.Tx, iri string) (models.RemoteActor, error) {
	return database.One[models.RemoteActor](tx.Where("iri = ?", iri))
}

// Outsiders is the public face of each stored actor, by its id.
func Outsiders(tx *database.Tx, iris []string) (map[string]models.Outsider, error) {
	stored, err := database.All[models.RemoteActor](tx.Where("iri IN ?", iris))
	outsiders := make(map[string]models.Outsider, len(stored))
	for _, actor := range stored {
		outsiders[actor.IRI] = actor.Outsider()
	}
	return outsiders, err
}

// Resolve is the stored actor, fetched first if there is none.
func (d *Directory) Resolve(ctx context.Context, iri string) (models.RemoteActor, error) {
	actor, err := Known(d.db.Read(ctx), iri)
	if models.IsKind(err, models.KindNotFound) {
		return d.Refresh(ctx, iri)
	}
	return actor, err
}

// Refresh fetches an actor and stores it.
func (d *Directory) Refresh(ctx context.Context, iri string) (models.RemoteActor, error) {
	document, err := GetAs[*vocab.Actor](ctx, d.client, iri)
	if err != nil {
		return models.RemoteActor{}, err
	}
	if document.Inbox == "" {
		return models.RemoteActor{}, fmt.Errorf("%w: the actor has no inbox", ErrUntrusted)
	}
	keys, err := d.ownKeys(ctx, document)
	if err != nil {
		return models.RemoteActor{}, err
	}
	face := Describe(document)
	actor := models.RemoteActor{
		IRI: iri, Domain: policies.PeerDomain(iri), Handle: face.Handle, Name: face.Name, URL: face.URL,
		Inbox: document.Inbox, SharedInbox: cmp.Or(document.SharedInbox, document.Inbox), Outbox: document.Outbox, Keys: keys,
		Following: document.Following, ByApproval: document.ApprovesFollowers,
	}
	err = d.db.Write(ctx, func(tx *database.Tx) (err error) {
		actor.FetchedAt = tx.Now
		if actor.Blocked, err = policies.PeerBlocked(tx, actor.Domain); err != nil {
			return err
		}
		before, err := Known(tx, iri)
		if models.IfNotFound(err, nil) != nil {
			return err
		}
		if before.LiftedAt != nil {
			actor.Blocked, actor.LiftedAt = true, before.LiftedAt
		}
		if err == nil && before.Outsider() != actor.Outsider() {
			if err := jobs.OutdateCaches(tx); err != nil { // Its replies are shown under its name.
				return err
			}
		}
		return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&actor).Error
	})
	return actor, err
}

// Describe is what may be shown of an actor's document. Its handle and its page are on the actor's own server.
func Describe(document *vocab.Actor) models.Outsider {
	_, host, _ := strings.Cut(vocab.Origin(document.ID), "://")
	username := markup.Excerpt(strings.ReplaceAll(document.Username, "@", ""), maxName)
	face := models.Outsider{
		Actor: document.ID, Handle: "@" + username + "@" + host, Name: cmp.Or(markup.Excerpt(document.Name, maxName), username, host), URL: document.ID,
	}
	if vocab.SameOrigin(document.URL, document.ID) {
		face.URL = document.URL
	}
	return face
}

// ownKeys are those that the actor lists, that are on its server, and that name no other owner.
func (d *Directory) ownKeys(ctx context.Context, actor *vocab.Actor) (map[string]string, error) {
	keys := map[string]string{}
	for _, key := range actor.Keys {
		if !vocab.SameOrigin(key.ID, actor.ID) || keys[key.ID] != "" {
			continue
		}
		if key.Material == "" {
			linked, err := GetAs[*vocab.Key](ctx, d.client, key.ID)
			if Final(err) {
				continue
			} else if err != nil {
				return nil, err
			}
			key = *linked
		}
		if cmp.Or(key.Owner, actor.ID) == actor.ID {
			keys[key.ID] = key.Material
		}
	}
	return keys, nil
}
