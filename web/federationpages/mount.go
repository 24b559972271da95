// Package federationpages shows the community's dealings with other servers.
package federationpages

import (
	"context"

	"auditorium/federation"
	"auditorium/federation/peers"
	"auditorium/federation/subscriptions"
	"auditorium/federation/webhooks"
	"auditorium/governance/findings"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

const (
	findingsPath = "/findings"
	rulesPath    = "/peer-rules"
	webhooksPath = models.PeersPath + "/webhooks"
	proposePath  = "/proposals/new?kind=" + string(models.SetPeerPolicy)
	// uploadSlack is room for a multipart form's own framing.
	uploadSlack = 64 << 10
)

type handlers struct {
	*federation.Federation
	findings *findings.Service
	webhooks *webhooks.Service
}

// Mount adds the pages.
func Mount(router *page.Router, f *federation.Federation, findings *findings.Service, hooks *webhooks.Service) {
	h := handlers{Federation: f, findings: findings, webhooks: hooks}
	router.Form(models.SubscriptionsPath, h.subscriptions, h.subscribe)
	router.Post(models.SubscriptionsPath+"/:id/end", act(f.Subscriptions.Unsubscribe, models.SubscriptionsPath, "subscription.ended"))
	router.Post(models.SubscriptionsPath+"/:id/images", h.allowImages)
	router.Get(models.MediaPath(subscriptions.CopyPrefix+":id"), h.picture(false))
	router.Get(models.MediaPath(subscriptions.CopyPrefix+":id")+"/thumbnail", h.picture(true))

	router.Get(models.FollowersPath, h.followers)
	router.Post(models.FollowersPath+"/:id/approve", act(f.Subscriptions.Approve, models.FollowersPath, "follower.approved"))
	router.Post(models.FollowersPath+"/:id/remove", act(f.Subscriptions.Remove, models.FollowersPath, "follower.removed"))

	router.Get(models.PeersPath, h.deliveries)
	router.Post(models.PeersPath+"/:id/retry", act(f.Deliveries.Retry, models.PeersPath, "peer.retried"))
	router.Get(webhooksPath, h.allWebhooks)
	router.Post(webhooksPath+"/:id/end", act(hooks.End, webhooksPath, "webhook.ended"))
	router.Get(models.WithdrawalsPath, h.withdrawals)
	router.Form(rulesPath, h.rules, h.block)
	router.Post(rulesPath+"/:id/lift", act(f.Peers.Unblock, rulesPath, "peer.unblocked"))
	router.Get("/blocklist", h.exportBlocklist)
	router.Upload("/blocklist", peers.MaxBlocklistBytes+uploadSlack, h.importBlocklist, h.rules)

	router.Get(models.HeldRepliesPath, h.review)
	router.Post(models.HeldRepliesPath+"/:id", h.decide)
	router.Form(action(models.HeldRepliesPath, ":id", "recognise"), h.recognitionForm, h.recognise)
	h.mountForwarding(router, models.TargetReply, models.HeldRepliesPath)
	h.mountForwarding(router, models.TargetFinding, findingsPath)
	router.Get(models.FindingPath(":id")+"/replies", h.thread)
	router.Form(models.FindingPath(":id")+"/take-up", page.SignedIn(h.takeUpForm), h.takeUp)
}

// act is a button that does one thing to one record, and returns to the page that it was on.
func act(do func(context.Context, models.Actor, models.ID) error, list string, done models.Key) page.Handler {
	return func(r *page.Request) error {
		if err := do(r.Context(), r.Actor, r.ID()); err != nil {
			return err
		}
		return r.Done(r.Referrer(list), done)
	}
}

// siblings lead to the other pages about other servers.
func siblings(here string) []ui.Link {
	links := []ui.Link{
		{Label: "subscription.list", URL: models.SubscriptionsPath},
		{Label: "follower.list", URL: models.FollowersPath},
		{Label: "peer.rules", URL: rulesPath},
	}
	for i := range links {
		links[i].Current = links[i].URL == here
	}
	return links
}

// under keeps a tab marked on a page whose address is not below the tab's.
func under(tab string, p ui.Page) ui.Page {
	for i := range p.Tabs {
		p.Tabs[i].Current = p.Tabs[i].URL == tab
	}
	return p
}

func action(list string, id models.ID, verb string) string {
	return list + "/" + string(id) + "/" + verb
}
