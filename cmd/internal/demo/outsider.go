package demo

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"fmt"
	"net"
	"net/http"
	"time"

	"auditorium/federation/actors"
	"auditorium/federation/signature"
	"auditorium/federation/vocab"
	"auditorium/internal/outbound"
	"auditorium/models"
)

// outsider is an invented account on a loopback server of its own, which stands where a Mastodon account would.
type outsider struct {
	site   models.Site
	signer signature.Signer
}

const outsiderPath = "/sample_reader"

func (s *stage) newOutsider() outsider {
	listener := must(new(net.ListenConfig).Listen(s.ctx, "tcp", "127.0.0.1:0"))
	site := models.Site("http://" + listener.Addr().String())
	iri := site.URL(outsiderPath)
	o := outsider{site, signature.Signer{KeyID: iri + "#main-key", Key: must(rsa.GenerateKey(rand.Reader, signature.KeyBits))}}
	document := must(vocab.Encode(&vocab.Actor{
		ID: iri, Type: vocab.Service, Username: outsiderPath[1:], Name: "Sample reader (invented)", URL: site.URL("/"), Inbox: site.URL("/inbox"),
		Keys: []vocab.Key{{ID: o.signer.KeyID, Owner: iri, Material: must(signature.PEM(&o.signer.Key.PublicKey))}},
	}))
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != outsiderPath {
			_, _ = fmt.Fprintln(w, "This server is part of the demo. It stands for any server in the fediverse.")
			return
		}
		w.Header().Set("Content-Type", vocab.ContentType)
		_, _ = w.Write(document)
	})}
	go func() { _ = server.Serve(listener) }() // It ends only by being closed.
	context.AfterFunc(s.ctx, func() { _ = server.Close() })
	return o
}

// reply answers a post in public, by a signed request to the community's inbox.
func (o outsider) reply(ctx context.Context, to *community, post, html string) {
	id, author, public := o.site.URL("/"+string(models.NewID())), o.site.URL(outsiderPath), vocab.Addressing{To: []string{vocab.Public}}
	body := must(vocab.Encode(&vocab.Activity{
		Addressing: public, ID: id + "/create", Type: vocab.Create, Actor: author,
		Object: &vocab.Note{Addressing: public, ID: id, AttributedTo: author, InReplyTo: post, Content: html},
	}))
	request := must(http.NewRequestWithContext(ctx, http.MethodPost, to.Site.URL(actors.SharedInboxPath), bytes.NewReader(body)))
	request.Header.Set("Content-Type", vocab.ContentType)
	check(o.signer.Sign(request, body, time.Now()))
	response, err := outbound.Peers(outbound.Options{AllowPrivate: true}).Do(request)
	check(err)
	check(response.Body.Close())
	if response.StatusCode != http.StatusAccepted {
		check(fmt.Errorf("the inbox answered a reply with %s", response.Status))
	}
}
