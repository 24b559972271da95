package ui

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"auditorium/internal/i18n"
)

func communityName(ctx context.Context) string {
	return cmp.Or(state(ctx).Frame.Community, i18n.T(ctx, "ui.product"))
}

func navigation(ctx context.Context, section string) []Link {
	home := Link{Label: "ui.nav.home", URL: "/"}
	reports := Link{Label: "ui.nav.reports", URL: "/reports"}
	community := Link{Label: "ui.nav.community", URL: "/community"}
	findings := Link{Label: "ui.nav.findings", URL: "/findings"}
	links := []Link{home, findings, reports, community}
	switch visit := state(ctx); {
	case visit.Frame.Desk:
		links = []Link{home, {Label: "desk.title", URL: "/desk"}, findings, community}
	case visit.Actor.IsMember():
		links = []Link{
			home, {Label: "ui.nav.mine", URL: MinePath}, reports,
			{Label: "ui.nav.descriptions", URL: "/descriptions"}, community,
		}
	}
	if section == "" {
		section = sectionOfFindings(state(ctx).Visit)
	}
	for i := range links {
		links[i].Current = links[i].URL == section
	}
	return markCurrent(ctx, links)
}

// sectionOfFindings is the entry that leads to the current page, if that is one of those about findings.
func sectionOfFindings(visit Visit) string {
	here := func(section string) bool { return under(visit.URL.Path, section) }
	switch {
	case visit.Frame.Desk && here("/desk"), !slices.ContainsFunc([]string{"/findings", "/desk", "/systems", "/practitioners", "/webhooks"}, here):
		return ""
	case visit.Actor.IsMember() && !visit.Frame.Desk:
		return "/descriptions"
	}
	return "/findings"
}

// SignInURL leads to the sign-in page, and from there on to next.
func SignInURL(next string) string {
	if next == "" || next == "/" || strings.HasPrefix(next, "/sign-in") {
		return "/sign-in"
	}
	return "/sign-in?" + url.Values{"next": {next}}.Encode()
}

func direction(ctx context.Context) string {
	if i18n.From(ctx).RightToLeft() {
		return "rtl"
	}
	return "ltr"
}
