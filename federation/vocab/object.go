// Package vocab reads and writes ActivityStreams documents, and hands plain structs to the rest of federation.
//
// go-fed/activity resolves types and handles references and times. It never sees free text, which it mistakes
// for an IRI when it starts like "ChatGPT: ", nor anything nested, which can cost it gigabytes.
package vocab

import (
	"mime"
	"net/url"
	"slices"
	"strings"
)

// Names that ActivityPub fixes.
const (
	Namespace   = "https://www.w3.org/ns/activitystreams"
	Public      = Namespace + "#Public"
	ContentType = "application/activity+json"
	// LDContentType is the other name of ContentType.
	LDContentType = `application/ld+json; profile="` + Namespace + `"`
)

// Type is the value of a document's `type`.
type Type string

// The types that Auditorium writes or acts on.
const (
	Accept       Type = "Accept"
	Announce     Type = "Announce"
	Create       Type = "Create"
	Delete       Type = "Delete"
	Flag         Type = "Flag"
	Follow       Type = "Follow"
	QuoteRequest Type = "QuoteRequest"
	Reject       Type = "Reject"
	Undo         Type = "Undo"
	Update       Type = "Update"

	Application Type = "Application"
	Group       Type = "Group"
	Service     Type = "Service"

	Unordered     Type = "Collection"
	UnorderedPage Type = "CollectionPage"
	Ordered       Type = "OrderedCollection"
	OrderedPage   Type = "OrderedCollectionPage"
)

// Object is an *Activity, *Actor, *Collection, *Key, *Note, *QuoteAuthorization, Tombstone or Link.
// A Link also stands for an object of any other type.
type Object interface {
	// IRI is the object's id.
	IRI() string
	// write returns the object's JSON value.
	write() (any, error)
}

// Link names an object without describing it.
type Link string

// IRI implements Object.
func (l Link) IRI() string { return string(l) }

func (l Link) write() (any, error) { return string(l), nil }

// Tombstone stands where an object was deleted.
type Tombstone string

// IRI implements Object.
func (t Tombstone) IRI() string { return string(t) }

func (t Tombstone) write() (any, error) { return node{"id": string(t), "type": "Tombstone"}, nil }

// Addressing says who an activity or a note is for.
type Addressing struct {
	To, Cc []string
	// Audience is the group in which it was posted (FEP-1b12).
	Audience string
}

// IsPublic is true of public and unlisted posts, and false of direct and followers-only ones.
func (a Addressing) IsPublic() bool {
	return slices.Contains(a.To, Public) || slices.Contains(a.Cc, Public)
}

// IsContentType reports whether a Content-Type header announces an ActivityStreams document.
func IsContentType(header string) bool {
	mediaType, params, err := mime.ParseMediaType(header)
	return err == nil && (mediaType == ContentType ||
		mediaType == "application/ld+json" && slices.Contains(strings.Fields(params["profile"]), Namespace))
}

// IsJSON is IsContentType for a signed body, where the looser labels that some servers use do no harm.
func IsJSON(header string) bool {
	mediaType, _, _ := mime.ParseMediaType(header)
	return mediaType == ContentType || mediaType == "application/ld+json" || mediaType == "application/json"
}

// maxIRI keeps an id within what PostgreSQL can index.
const maxIRI = 2000

// CleanIRI is the one spelling under which a web address is stored and compared. It is empty for anything else.
func CleanIRI(text string) string {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Hostname() == "" || parsed.User != nil || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return ""
	}
	if text = parsed.String(); len(text) > maxIRI || text != storable(text) {
		return ""
	}
	return text
}

// Origin is the scheme, host and port of an IRI (FEP-fe34), or empty if it has none.
func Origin(iri string) string {
	parsed, err := url.Parse(iri)
	if err != nil || parsed.Host == "" {
		return ""
	}
	defaultPort := map[string]string{"https": ":443", "http": ":80"}[parsed.Scheme]
	return parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), defaultPort)
}

// SameOrigin reports whether one server speaks for both IRIs.
func SameOrigin(a, b string) bool { return Origin(a) != "" && Origin(a) == Origin(b) }
