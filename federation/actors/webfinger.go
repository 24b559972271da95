package actors

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"auditorium/federation/vocab"
	"auditorium/models"
)

// WebFinger's address and content type.
const (
	WebFingerPath = "/.well-known/webfinger"
	WebFingerType = "application/jrd+json"
)

// Resource is a WebFinger answer (RFC 7033).
type Resource struct {
	Subject string         `json:"subject,omitempty"`
	Aliases []string       `json:"aliases,omitempty"`
	Links   []ResourceLink `json:"links"`
}

// ResourceLink is one link of a Resource.
type ResourceLink struct {
	Rel  string `json:"rel"`
	Type string `json:"type,omitempty"`
	Href string `json:"href,omitempty"`
}

// Why a name cannot be looked up.
var (
	ErrNotAName  = errors.New("it is neither a handle nor a web address")
	ErrOurselves = errors.New("it is on this server")
)

// handlePattern takes the forms of Mastodon (@), Lemmy (!) and WebFinger itself.
var handlePattern = regexp.MustCompile(`^(?:[@!]|acct:)?([^@/\s]+)@([^@/\s?#]+)$`)

// schemeless is an address as people type one: a host with a dot or a port, and perhaps a path.
var schemeless = regexp.MustCompile(`^[^@/:\s]+(\.[^@/:\s]+|:\d+)+(/\S*)?$`)

// Find looks up an actor by its handle, its id, or the address of its page.
func (d *Directory) Find(ctx context.Context, name string) (models.RemoteActor, error) {
	name = strings.TrimSpace(name)
	iri := vocab.CleanIRI(name)
	if handle := handlePattern.FindStringSubmatch(name); handle != nil {
		var err error
		if iri, err = d.finger(ctx, handle[1], strings.ToLower(handle[2])); err != nil {
			return models.RemoteActor{}, err
		}
	}
	if iri == "" && schemeless.MatchString(name) {
		actor, err := d.Find(ctx, "https://"+name)
		if errors.Is(err, ErrUnreachable) && d.allowHTTP {
			return d.Find(ctx, "http://"+name)
		}
		return actor, err
	}
	switch {
	case iri == "":
		return models.RemoteActor{}, ErrNotAName
	case d.client.Local.Owns(iri):
		return models.RemoteActor{}, ErrOurselves
	}
	found, err := d.client.Get(ctx, iri)
	if err != nil {
		return models.RemoteActor{}, err
	}
	return d.Refresh(ctx, found.IRI())
}

func (d *Directory) finger(ctx context.Context, user, host string) (string, error) {
	address := host + WebFingerPath + "?" + url.Values{"resource": {"acct:" + user + "@" + host}}.Encode()
	answer, err := d.client.fetch(ctx, "https://"+address, WebFingerType)
	if errors.Is(err, ErrUnreachable) && d.allowHTTP {
		answer, err = d.client.fetch(ctx, "http://"+address, WebFingerType)
	}
	if err != nil {
		return "", err
	}
	var resource Resource
	if err := json.Unmarshal(answer.body, &resource); err != nil {
		return "", fmt.Errorf("%w: the answer is not WebFinger", ErrUntrusted)
	}
	// Lemmy lists a person first and a community last when they share a name.
	iri := ""
	for _, link := range resource.Links {
		if link.Rel == "self" && vocab.IsContentType(link.Type) {
			iri = vocab.CleanIRI(link.Href)
		}
	}
	if iri == "" {
		return "", fmt.Errorf("%w: WebFinger names no actor", ErrUntrusted)
	}
	return iri, nil
}
