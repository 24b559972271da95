package deskpages

import (
	"cmp"

	"auditorium/federation/webhooks"
	"auditorium/governance/findings"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

func (p Pages) webhooks(r *page.Request) error {
	filter := findings.ReadFilter(r.Query)
	hooks, err := p.Webhooks.List(r.Context(), r.Actor)
	if err := cmp.Or(err, filter.Check()); err != nil {
		return err
	}
	return r.Render(webhooksPage(hooks, filter))
}

func (p Pages) addWebhook(r *page.Request) error {
	hook, err := p.Webhooks.Create(r.Context(), r.Actor, webhooks.Draft{Endpoint: r.Form("endpoint"), Filter: findings.ReadFilter(r.Form)})
	if err != nil {
		return err
	}
	return r.Done(models.WebhookPath(hook.ID), "webhook.added")
}

func (p Pages) webhook(r *page.Request) error {
	hook, err := p.Webhooks.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	log, err := p.Webhooks.Log(r.Context(), r.Actor, r.ID(), r.Paging())
	if err != nil {
		return err
	}
	return r.Render(webhookPage(hook, log))
}

func (p Pages) testWebhook(r *page.Request) error {
	call, err := p.Webhooks.Test(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	if call.State != models.CallDelivered {
		return models.Conflict(models.Msg("webhook.test.failed").Phrase("outcome", outcome(call)))
	}
	return r.DoneWith(models.WebhookPath(r.ID()), models.Msg("webhook.test.done").Phrase("outcome", outcome(call)))
}

func (p Pages) deleteWebhook(r *page.Request) error {
	if err := p.Webhooks.Delete(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/webhooks", "webhook.removed")
}

// outcome is what came of a call's last attempt.
func outcome(call webhooks.Call) models.Message {
	if call.Status != 0 {
		return models.Msg("webhook.answered").Int("status", call.Status)
	}
	return models.Msg(call.Problem)
}

func callTone(state models.CallState) ui.Tone {
	return map[models.CallState]ui.Tone{models.CallPending: ui.Caution, models.CallDelivered: ui.Good, models.CallFailed: ui.Problem}[state]
}
