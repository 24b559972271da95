package ui

import (
	"context"

	"auditorium/models"
)

// InCommunity makes p one of the pages under Community.
func InCommunity(ctx context.Context, p Page) Page {
	actor := state(ctx).Actor
	about, charter := Link{Label: "ui.tab.about", URL: "/community"}, Link{Label: "ui.tab.charter", URL: "/charter"}
	p.Section, p.Tabs = "/community", []Link{about, charter}
	if actor.IsMember() {
		p.Tabs = []Link{
			about,
			{Label: "ui.tab.proposals", URL: "/proposals"},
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

// InDescriptions makes p, for a member, one of the pages under Descriptions. Findings are among them, as published descriptions.
func InDescriptions(ctx context.Context, p Page) Page {
	if visit := state(ctx); visit.Actor.IsMember() && !visit.Frame.Desk {
		p.Section, p.Tabs = "/descriptions", []Link{
			{Label: "ui.nav.descriptions", URL: "/descriptions"},
			{Label: "ui.nav.findings", URL: "/findings"},
			{Label: "system.list", URL: "/systems"},
			{Label: "practitioners.title", URL: "/practitioners"},
		}
	}
	return p
}

// MinePath is the navigation's entry for all that a member keeps to themselves.
const MinePath = models.GuidancePath

// InMine makes p one of the pages under Mine.
func InMine(ctx context.Context, p Page) Page { return inMine(ctx, p, "") }

// InConversations makes p one of the pages about a member's conversations.
func InConversations(ctx context.Context, p Page) Page {
	return inMine(ctx, p, "/conversations",
		Link{Label: "chat.list.all", URL: "/conversations"},
		Link{Label: "chat.list.flagged", URL: "/conversations?flagged=true", Current: state(ctx).URL.Query().Get("flagged") == Checked},
		Link{Label: "workbench.tab.import", URL: "/imports"})
}

// InWorkbench makes p one of the pages for trying prompts.
func InWorkbench(ctx context.Context, p Page) Page {
	return inMine(ctx, p, "/workbench",
		Link{Label: "workbench.tab.compare", URL: "/workbench"},
		Link{Label: "workbench.tab.examples", URL: "/examples"},
		Link{Label: "workbench.tab.history", URL: "/runs"})
}

func inMine(ctx context.Context, p Page, tab string, views ...Link) Page {
	if !state(ctx).Actor.IsMember() {
		return p
	}
	p.Section, p.Views, p.Tabs = MinePath, views, []Link{
		{Label: "ui.tab.guidance", URL: models.GuidancePath},
		{Label: "ui.tab.conversations", URL: "/conversations"},
		{Label: "ui.tab.stances", URL: "/me/stances"},
		{Label: "ui.tab.timeline", URL: "/me/timeline"},
		{Label: "ui.tab.workbench", URL: "/workbench"},
	}
	for i := range p.Tabs {
		p.Tabs[i].Current = p.Tabs[i].URL == tab
	}
	return p
}

// InAccount makes p one of the pages about a person's account.
func InAccount(ctx context.Context, p Page) Page {
	p.Tabs = []Link{{Label: "ui.tab.account", URL: "/me"}, {Label: "ui.tab.access", URL: "/me/logins"}, {Label: "ui.tab.data", URL: "/me/data"}}
	if state(ctx).Actor.IsMember() {
		p.Tabs = append(p.Tabs, Link{Label: "ui.tab.work", URL: "/me/work"})
	}
	return p
}
