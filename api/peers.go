package api

import (
	"bytes"
	"context"

	"auditorium/federation/delivery"
	"auditorium/federation/peers"
	"auditorium/models"
)

// Peers adds the operations on other servers: the rules about them, and deliveries to them.
func (s *Server) Peers(rules *peers.Service, deliveries *delivery.Queue) {
	type peerListing struct {
		Backlogged bool `query:"backlogged" doc:"Only those for which something waits."`
		models.Paging
	}
	handle(s, get("/peers", "List the servers that deliveries go to"),
		func(ctx context.Context, actor models.Actor, in *peerListing) (models.Page[delivery.PeerStatus], error) {
			return deliveries.Peers(ctx, actor, in.Backlogged, in.Paging)
		})
	act(s, post("/peers/{id}/retry", "Try a server's deliveries again now"), onID(deliveries.Retry))

	type ruleListing struct {
		Domain string `query:"domain" doc:"Only the rules that cover this domain."`
		models.Paging
	}
	handle(s, get("/peer-rules", "List blocked and allowed domains"),
		func(ctx context.Context, actor models.Actor, in *ruleListing) (models.Page[peers.Rule], error) {
			return rules.Rules(ctx, actor, in.Domain, in.Paging)
		})
	type blocking struct {
		Domain string `json:"domain"`
		Reason string `json:"reason,omitempty" doc:"Members see it, and it is in the exported list."`
	}
	handle(s, create("/peer-rules", "Block a domain at once, as a moderator"),
		body(func(ctx context.Context, actor models.Actor, in blocking) (peers.Rule, error) {
			return rules.Block(ctx, actor, in.Domain, in.Reason)
		}))
	act(s, remove("/peer-rules/{id}", "Lift a block that a moderator made"), onID(rules.Unblock))
	s.blocklist(rules)
}

func (s *Server) blocklist(rules *peers.Service) {
	type upload struct {
		RawBody []byte `contentType:"text/csv"`
	}
	handle(s, post("/blocklist", "Block each domain that a Mastodon blocklist suspends"),
		func(ctx context.Context, actor models.Actor, in *upload) (peers.Imported, error) {
			return rules.Import(ctx, actor, bytes.NewReader(in.RawBody))
		})
	type download struct {
		ContentType string `header:"Content-Type"`
		Body        []byte
	}
	register(s, get("/blocklist", "Export the blocks as a Mastodon blocklist"), func(ctx context.Context, actor models.Actor, _ *struct{}) (*download, error) {
		var file bytes.Buffer
		err := rules.Export(ctx, actor, &file)
		return &download{ContentType: peers.BlocklistType, Body: file.Bytes()}, err
	})
}
