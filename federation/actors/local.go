// Package actors holds the instance's own actors and their keys, and finds and authenticates those of other servers.
package actors

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gorm.io/gorm/clause"

	"auditorium/federation/signature"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
)

// Paths that peers store, and that can therefore never change.
const (
	ActorsPath      = "/ap/actors/"
	SharedInboxPath = "/ap/inbox"
	PostsPath       = "/ap/posts/"
	ActivitiesPath  = "/ap/activities/"
	AvatarPath      = "/ap/avatar.png"
)

// Local is the instance's three actors.
type Local struct {
	DB     *database.DB
	Site   models.Site
	Policy *policies.Policy

	mu   sync.Mutex
	keys map[models.LocalActor]*rsa.PrivateKey
}

// IRI is an actor's id.
func (l *Local) IRI(actor models.LocalActor) string { return l.Site.URL(ActorsPath + string(actor)) }

// Followers is the id of an actor's collection of followers.
func (l *Local) Followers(actor models.LocalActor) string { return l.IRI(actor) + "/followers" }

// Following is the id of the collection of those whom the community follows.
func (l *Local) Following() string { return l.IRI(models.CommunityActor) + "/following" }

// Outbox is the id of an actor's outbox.
func (l *Local) Outbox(actor models.LocalActor) string { return l.IRI(actor) + "/outbox" }

// ActivityIRI is the id of an activity that is for one recipient, and so answers 404 when it is fetched.
func (l *Local) ActivityIRI(id models.ID) string { return l.Site.URL(ActivitiesPath + string(id)) }

// Named is the actor with the given id.
func (l *Local) Named(iri string) (models.LocalActor, bool) {
	name, ours := strings.CutPrefix(iri, l.Site.URL(ActorsPath))
	return models.LocalActor(name), ours && slices.Contains(models.LocalActors(), models.LocalActor(name))
}

// Post is the local post with the given id, whether or not it stands, or else models.NotFound.
func (l *Local) Post(tx *database.Tx, iri string) (models.Post, error) {
	id, ours := strings.CutPrefix(iri, l.Site.URL(PostsPath))
	if !ours {
		return models.Post{}, models.NotFound()
	}
	return FindPost(tx, models.ID(id))
}

// FindPost is a post by its own id or, while it stands, by its alias.
func FindPost(tx *database.Tx, id models.ID) (models.Post, error) {
	post, err := database.One[models.Post](tx.Where("id = ?", id))
	if err != nil || !post.Inlined || post.WithdrawnAt == nil {
		return post, err
	}
	successor, err := database.One[models.Post](tx.Where("alias_id = ? AND withdrawn_at IS NULL", id))
	if err != nil {
		return post, models.IfNotFound(err, nil)
	}
	return successor, nil
}

// IsAuditorium reports whether an id is that of an Auditorium's actor, by the paths that never change.
func IsAuditorium(actor string) bool {
	name, found := strings.CutPrefix(actor, vocab.Origin(actor)+ActorsPath)
	return found && slices.Contains(models.LocalActors(), models.LocalActor(name))
}

// Owns reports whether an IRI is on this instance.
func (l *Local) Owns(iri string) bool { return vocab.SameOrigin(iri, string(l.Site)) }

// Handle is an actor's name@host. Each has its own, since Mastodon allows a handle only one actor.
func (l *Local) Handle(instance models.Instance, actor models.LocalActor) string {
	suffix := map[models.LocalActor]string{models.PublisherActor: "_findings", models.InstanceActor: "_server"}[actor]
	_, host, _ := strings.Cut(string(l.Site), "://")
	return instance.Handle + suffix + "@" + host
}

// Document describes an actor to other servers.
func (l *Local) Document(ctx context.Context, actor models.LocalActor) (*vocab.Actor, error) {
	tx := l.DB.Read(ctx)
	instance, err := database.Instance(tx)
	if err != nil {
		return nil, err
	}
	rules, err := l.Policy.Current(tx)
	if err != nil {
		return nil, err
	}
	keys, err := l.publicKeys(ctx, actor)
	if err != nil {
		return nil, err
	}
	iri, handle := l.IRI(actor), l.Handle(instance, actor)
	username, _, _ := strings.Cut(handle, "@")
	say := func(key models.Key) string {
		return i18n.Match(rules.About.Language).Print(models.Msg(key+"."+models.Key(actor), "community", rules.About.Name, "handle", l.Handle(instance, models.CommunityActor)))
	}
	document := &vocab.Actor{
		ID: iri, Type: vocab.Service, Username: username, Handle: handle, URL: l.Site.URL("/"), Keys: keys,
		Name: say("actor.name"), Summary: markup.Paragraphs(say("actor.summary")),
		Inbox: iri + "/inbox", SharedInbox: l.Site.URL(SharedInboxPath), Outbox: l.Outbox(actor), Followers: l.Followers(actor),
		ApprovesFollowers: rules.Federation.ApproveFollowers, Avatar: l.Site.URL(AvatarPath),
	}
	if instance.SetUpAt != nil {
		document.Published = *instance.SetUpAt
	}
	switch actor {
	case models.CommunityActor:
		document.Type, document.Moderators = vocab.Group, iri+"/moderators"
		document.Summary = markup.Markdown(rules.About.Purpose) + document.Summary
		if rules.Federation.ShowFollowing {
			document.Following = l.Following()
		}
	case models.InstanceActor:
		document.Type = vocab.Application
	case models.PublisherActor:
		document.Featured = iri + "/featured"
	}
	return document, nil
}

func (l *Local) publicKeys(ctx context.Context, actor models.LocalActor) ([]vocab.Key, error) {
	signer, err := l.Signer(ctx, actor)
	if err != nil {
		return nil, err
	}
	pem, err := signature.PEM(&signer.Key.PublicKey)
	iri := l.IRI(actor)
	return []vocab.Key{
		{ID: signer.KeyID, Owner: iri, Material: pem},
		{ID: iri + "#multikey", Owner: iri, Material: signature.Multikey(&signer.Key.PublicKey), Multikey: true},
	}, err
}

// Signer is an actor's key, which is made when it is first needed. It must not be called in a writing transaction.
func (l *Local) Signer(ctx context.Context, actor models.LocalActor) (signature.Signer, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.keys[actor] == nil {
		key, err := l.loadKey(ctx, actor)
		if err != nil {
			return signature.Signer{}, fmt.Errorf("load the key of the %s actor: %w", actor, err)
		}
		if l.keys == nil {
			l.keys = map[models.LocalActor]*rsa.PrivateKey{}
		}
		l.keys[actor] = key
	}
	return signature.Signer{KeyID: l.IRI(actor) + "#main-key", Key: l.keys[actor]}, nil
}

func (l *Local) loadKey(ctx context.Context, actor models.LocalActor) (*rsa.PrivateKey, error) {
	stored, err := database.One[models.ActorKey](l.DB.Read(ctx).Where("actor = ?", actor))
	if models.IsKind(err, models.KindNotFound) {
		stored, err = l.createKey(ctx, actor)
	}
	if err != nil {
		return nil, err
	}
	return x509.ParsePKCS1PrivateKey(stored.PrivateKey)
}

// createKey returns the key that was stored first, should another process be making one too.
func (l *Local) createKey(ctx context.Context, actor models.LocalActor) (models.ActorKey, error) {
	key, err := rsa.GenerateKey(rand.Reader, signature.KeyBits)
	if err != nil {
		return models.ActorKey{}, err
	}
	return database.Change(ctx, l.DB, func(tx *database.Tx) (models.ActorKey, error) {
		fresh := models.ActorKey{Actor: actor, PrivateKey: x509.MarshalPKCS1PrivateKey(key)}
		if err := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&fresh).Error; err != nil {
			return fresh, err
		}
		return database.One[models.ActorKey](tx.Where("actor = ?", actor))
	})
}
