package vocab

import (
	"cmp"
	"slices"
	"time"
)

// Actor is an account, a community or a server.
type Actor struct {
	ID       string
	Type     Type
	Username string
	Name     string
	// Summary is HTML.
	Summary string
	URL     string
	// Handle is user@host, where the actor states it (FEP-2c59).
	Handle string

	Inbox, SharedInbox, Outbox, Followers, Following string
	// Moderators is a group's collection of those who may act for it.
	Moderators string
	// Featured is its pinned posts, and Avatar the address of a PNG. Neither is read.
	Featured, Avatar string

	// Keys has the PEM keys first, then the Multikeys.
	Keys              []Key
	ApprovesFollowers bool
	Published         time.Time
}

// IRI implements Object.
func (a *Actor) IRI() string { return a.ID }

// Key is a public key. Its owner is only a claim, until that actor is seen to list it.
type Key struct {
	ID, Owner string
	// Material is PEM or, if Multikey is set, multibase.
	Material string
	Multikey bool
}

// IRI implements Object.
func (k *Key) IRI() string { return k.ID }

func readActor(n node) *Actor {
	actor := &Actor{
		ID: n.reference("id"), Type: n.kind(), Username: n.text("preferredUsername"), Name: n.text("name"),
		Summary: n.text("summary"), URL: n.page(), Handle: n.text("webfinger"),
		Inbox: n.reference("inbox"), SharedInbox: n.child("endpoints").reference("sharedInbox"),
		Outbox: n.reference("outbox"), Followers: n.reference("followers"), Following: n.reference("following"),
		Moderators: n.reference("attributedTo"), ApprovesFollowers: n.flag("manuallyApprovesFollowers"),
	}
	for _, value := range slices.Concat(n.values("publicKey"), n.values("assertionMethod")) {
		key := Key{ID: reference(value)}
		if embedded, ok := value.(map[string]any); ok {
			key = readKey(embedded)
		}
		if key.ID != "" && len(actor.Keys) < maxKeys {
			actor.Keys = append(actor.Keys, key)
		}
	}
	return actor
}

const maxKeys = 8

func readKey(n node) Key {
	return Key{
		ID: n.reference("id"), Owner: cmp.Or(n.reference("owner"), n.reference("controller")),
		Material: cmp.Or(n.text("publicKeyPem"), n.text("publicKeyMultibase")),
		Multikey: n.text("publicKeyMultibase") != "" && n.text("publicKeyPem") == "",
	}
}

func (k *Key) write() (any, error) { return k.node(), nil }

func (k *Key) node() node {
	if k.Multikey {
		return node{"id": k.ID, "type": "Multikey", "controller": k.Owner, "publicKeyMultibase": k.Material}
	}
	return node{"id": k.ID, "owner": k.Owner, "publicKeyPem": k.Material}
}

func (a *Actor) write() (any, error) {
	written, err := envelope{id: a.ID, attributedTo: a.Moderators, published: a.Published}.write(a.Type)
	if err != nil {
		return nil, err
	}
	for name, text := range map[string]string{
		"preferredUsername": a.Username, "name": a.Name, "summary": a.Summary, "url": a.URL, "webfinger": a.Handle,
		"inbox": a.Inbox, "outbox": a.Outbox, "followers": a.Followers, "following": a.Following, "featured": a.Featured,
	} {
		written.set(name, text)
	}
	if a.Avatar != "" {
		written["icon"] = node{"type": "Image", "mediaType": "image/png", "url": a.Avatar}
	}
	if a.SharedInbox != "" {
		written["endpoints"] = node{"sharedInbox": a.SharedInbox}
	}
	written["manuallyApprovesFollowers"] = a.ApprovesFollowers
	written["discoverable"] = a.Type == Group
	if a.Type == Group {
		written["postingRestrictedToMods"] = true
	}
	for _, key := range a.Keys {
		if key.Multikey {
			written["assertionMethod"] = append(written.values("assertionMethod"), key.node())
		} else {
			written["publicKey"] = key.node()
		}
	}
	return written, nil
}
