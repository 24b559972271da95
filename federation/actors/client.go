package actors

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"auditorium/federation/vocab"
	"auditorium/models"
)

// Client makes signed requests to the servers that the community admits.
//
// Signatures carry the system's time and not the community's clock, since it is other servers that judge them.
type Client struct {
	// HTTP comes from outbound.Peers.
	HTTP  *http.Client
	Local *Local
}

// Get fetches a document, and returns it only if the server that answered is the one that its id names.
func (c *Client) Get(ctx context.Context, iri string) (vocab.Object, error) {
	answer, err := c.fetch(ctx, iri, vocab.ContentType+", "+vocab.LDContentType)
	if err != nil {
		return nil, err
	}
	if !vocab.IsContentType(answer.contentType) {
		return nil, fmt.Errorf("%w: it was not served as ActivityPub", ErrUntrusted)
	}
	object, err := vocab.Decode(answer.body)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUntrusted, err)
	}
	if !vocab.SameOrigin(object.IRI(), answer.url) || c.Local.Owns(object.IRI()) {
		return nil, fmt.Errorf("%w: its id is not on the server that sent it", ErrUntrusted)
	}
	if _, deleted := object.(vocab.Tombstone); deleted {
		return nil, &StatusError{Code: http.StatusGone}
	}
	return object, nil
}

// GetAs is Get for a document that must be of one kind, and have exactly the id that was asked for.
func GetAs[T vocab.Object](ctx context.Context, c *Client, iri string) (T, error) {
	object, err := c.Get(ctx, iri)
	typed, ok := object.(T)
	if err == nil && (!ok || object.IRI() != iri) {
		err = fmt.Errorf("%w: it is not what was asked for", ErrUntrusted)
	}
	return typed, err
}

// Post delivers an activity, signed by its actor.
func (c *Client) Post(ctx context.Context, inbox string, activity *vocab.Activity) error {
	if err := c.Local.Policy.AdmitPeer(c.Local.DB.Read(ctx), inbox); err != nil {
		return err
	}
	return c.PostRemoval(ctx, inbox, activity)
}

// PostRemoval is Post to any server, admitted or not. It is for an activity that takes words away and carries none.
func (c *Client) PostRemoval(ctx context.Context, inbox string, activity *vocab.Activity) error {
	sender, ours := c.Local.Named(activity.Actor)
	if !ours {
		return fmt.Errorf("cannot sign for %s", activity.Actor)
	}
	body, err := vocab.Encode(activity)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, inbox, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", vocab.ContentType)
	response, err := c.do(request, sender, body)
	if err != nil {
		return err
	}
	_, _ = io.Copy(io.Discard, response.Body) // Only so that the connection can be used again.
	return response.Body.Close()
}

// Download fetches a file of any type.
func (c *Client) Download(ctx context.Context, url string) ([]byte, error) {
	answer, err := c.fetch(ctx, url, "*/*")
	return answer.body, err
}

// answer has the address that answered, after any redirects.
type answer struct {
	url, contentType string
	body             []byte
}

func (c *Client) fetch(ctx context.Context, url, accept string) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return answer{}, fmt.Errorf("%w: %w", ErrUntrusted, err)
	}
	request.Header.Set("Accept", accept)
	if err := c.Local.Policy.AdmitPeer(c.Local.DB.Read(ctx), url); err != nil {
		return answer{}, err
	}
	response, err := c.do(request, models.InstanceActor, nil)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{}, failure(err)
	}
	return answer{url: response.Request.URL.String(), contentType: response.Header.Get("Content-Type"), body: body}, nil
}

// do signs the request, and admits and signs each redirect of it. Any status but success is a StatusError.
func (c *Client) do(request *http.Request, sender models.LocalActor, body []byte) (*http.Response, error) {
	ctx := request.Context()
	signer, err := c.Local.Signer(ctx, sender)
	if err != nil {
		return nil, err
	}
	if err := signer.Sign(request, body, time.Now()); err != nil {
		return nil, err
	}
	client := *c.HTTP
	client.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		if err := c.HTTP.CheckRedirect(next, via); err != nil {
			return err
		}
		if err := c.Local.Policy.AdmitPeer(c.Local.DB.Read(ctx), next.URL.String()); err != nil {
			return err
		}
		return signer.Sign(next, body, time.Now())
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, failure(err)
	}
	if response.StatusCode/100 != 2 {
		return nil, failure(errors.Join(statusError(response), response.Body.Close()))
	}
	return response, nil
}
