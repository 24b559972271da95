package ui

import "context"

// InCommunity makes p one of the pages under Community.
func InCommunity(ctx context.Context, p Page) Page {
	actor := state(ctx).Actor
	about, charter := Link{Label: "ui.tab.about", URL: "/community"}, Link{Label: "ui.tab.charter", URL: "/charter"}
	p.Section, p.Tabs = "/community", []Link{about, charter}
	if actor.IsMember() {
		p.Tabs = []Link{
			about,
			{Label: "ui.tab.proposals", URL: "/proposals"},
			{Label: "ui.nav.findings", URL: "/findings"},
			charter,
			{Label: "ui.tab.members", URL: "/members"},
			{Label: "ui.tab.subscriptions", URL: "/subscriptions"},
			{Label: "ui.tab.ledger", URL: "/ledger"},
		}
	}
	if actor.IsModerator() {
		p.Tabs = append(p.Tabs, Link{Label: "ui.tab.moderation", URL: "/moderation"})
	}
	return p
}

// InModeration makes p one of the moderators' pages. To anyone else who may read it, it is a page under Community.
func InModeration(ctx context.Context, p Page) Page {
	if !state(ctx).Actor.IsModerator() {
		return InCommunity(ctx, p)
	}
	p.Section = "/community"
	p.Tabs = []Link{
		{Label: "ui.tab.queue", URL: "/moderation"},
		{Label: "outside.review", URL: "/replies"},
		{Label: "ui.tab.acts", URL: "/moderation/acts"},
		{Label: "ui.tab.merges", URL: "/moderation/merges"},
		{Label: "peer.deliveries", URL: "/peers"},
		{Label: "ui.tab.backends", URL: "/backends"},
		{Label: "health.title", URL: "/status"},
	}
	return p
}

// InAccount makes p one of a person's own pages.
func InAccount(ctx context.Context, p Page) Page {
	p.Tabs = []Link{{Label: "ui.tab.account", URL: "/me"}}
	if state(ctx).Actor.IsMember() {
		p.Tabs = append(p.Tabs,
			Link{Label: "ui.tab.guidance", URL: "/me/guidance"},
			Link{Label: "ui.tab.stances", URL: "/me/stances"},
			Link{Label: "ui.tab.timeline", URL: "/me/timeline"},
			Link{Label: "ui.tab.work", URL: "/me/work"},
		)
	}
	p.Tabs = append(p.Tabs, Link{Label: "ui.tab.access", URL: "/me/logins"}, Link{Label: "ui.tab.data", URL: "/me/data"})
	return p
}
