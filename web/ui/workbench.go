package ui

import "context"

// InWorkbench makes p one of the pages under Investigate, whose tabs are for members alone.
func InWorkbench(ctx context.Context, p Page) Page {
	if state(ctx).Actor.IsMember() {
		p.Section, p.Tabs = "/workbench", []Link{
			{Label: "workbench.tab.compare", URL: "/workbench"},
			{Label: "workbench.tab.examples", URL: "/examples"},
			{Label: "workbench.tab.history", URL: "/runs"},
			{Label: "workbench.tab.conversations", URL: "/conversations"},
			{Label: "workbench.tab.import", URL: "/imports"},
		}
	}
	return p
}
