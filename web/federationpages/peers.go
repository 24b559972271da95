package federationpages

import (
	"io"

	"auditorium/federation/peers"
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) deliveries(r *page.Request) error {
	backlogged := r.Query("backlogged") == "true"
	list, err := h.Deliveries.Peers(r.Context(), r.Actor, backlogged, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(deliveriesPage(list, backlogged))
}

func (h handlers) allWebhooks(r *page.Request) error {
	list, err := h.webhooks.All(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(webhooksPage(list))
}

func (h handlers) rules(r *page.Request) error {
	list, err := h.Peers.Rules(r.Context(), r.Actor, r.Query("domain"), r.Paging())
	if err != nil {
		return err
	}
	border, err := h.Border(r.Context())
	if err != nil {
		return err
	}
	return r.Render(rulesPage(border, r.Query("domain"), list))
}

func (h handlers) block(r *page.Request) error {
	rule, err := h.Peers.Block(r.Context(), r.Actor, r.Form("domain"), r.Form("reason"))
	if err != nil {
		return err
	}
	return r.Done(rulesPath, "peer.blocked", "domain", rule.Domain)
}

func (h handlers) exportBlocklist(r *page.Request) error {
	return r.Download("domain_blocks.csv", peers.BlocklistType, func(w io.Writer) error { return h.Peers.Export(r.Context(), r.Actor, w) })
}

func (h handlers) importBlocklist(r *page.Request) error {
	for file, err := range r.Files() {
		if err != nil {
			return err
		}
		imported, err := h.Peers.Import(r.Context(), r.Actor, file)
		if err != nil {
			return err
		}
		return r.Render(importedPage(imported))
	}
	return models.Invalid(peers.BlocklistField, models.Msg("page.no_file"))
}
