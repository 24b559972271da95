package main

import (
	"bytes"
	"context"
	"net/http"

	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/models"
)

// publicRates compares what a boosted finding draws with a handler that only writes the same bytes.
func (r run) publicRates(ctx context.Context, server *process) error {
	bare, err := r.serveBaselines(ctx)
	if err != nil {
		return err
	}
	defer bare.stop()
	finding, err := database.One[models.Finding](r.subject.DB.Read(ctx).Order("created_at"))
	if err != nil {
		return err
	}
	for _, public := range []struct{ name, path, accept string }{
		{"A finding's page", models.FindingPath(finding.ID), "text/html"},
		{"A finding's ActivityPub document", models.FindingPath(finding.ID), vocab.ContentType},
		{"The Atom feed", models.AtomPath, "*/*"},
	} {
		ours := get(server.addr, public.path, "Accept: "+public.accept)
		body, err := fetch(ctx, server.addr, ours)
		if err != nil {
			return err
		}
		put, err := http.NewRequestWithContext(ctx, http.MethodPut, "http://"+bare.addr+"/bytes", bytes.NewReader(body))
		if err != nil {
			return err
		}
		if _, err := fetch(ctx, bare.addr, onWire(put)); err != nil {
			return err
		}
		baseline, err := load(ctx, bare.addr, clients, repeat([]request{get(bare.addr, "/bytes")}, r.For))
		if err != nil {
			return err
		}
		rate, err := r.rate(ctx, server, public.name, ours)
		if err != nil {
			return err
		}
		printRate(public.name, rate, baseline.rate(), 0.25)
	}
	return nil
}

func (r run) rate(ctx context.Context, server *process, name string, requests ...request) (float64, error) {
	defer r.profile(ctx, server, name)()
	timed, err := load(ctx, server.addr, clients, repeat(requests, r.For))
	return timed.rate(), err
}
